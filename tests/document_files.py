"""Writes paragraphs as each kind of document, with the headers, menus and notes that are not text."""

import csv
import io
import zipfile
from html import escape

TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Header words</title></teiHeader><text>{}</text></TEI>'


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def saved(document):
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def as_txt(paragraphs):
    return "\n\n".join(paragraphs).encode()


def as_md(paragraphs):
    return b"---\ntitle: Header words\n---\n" + as_txt(paragraphs) + b"\n\n```\nsome code\n```\n"


def as_html(paragraphs):
    body = "".join(f"<p>{escape(text)}</p>\n" for text in paragraphs)
    return (
        "<!DOCTYPE html><html><head><title>Header words</title><script>var menu</script></head><body>"
        '<header>Site name</header><nav>Go home</nav><ul id="m"><li><a href="/a">Old news</a></li></ul>'
        f"{body}<footer>All rights reserved</footer></body></html>"
    ).encode()


def as_xml(paragraphs):
    return TEI.format("".join(f"<p>{escape(text)}<note>A note</note></p>" for text in paragraphs)).encode()


def as_epub(paragraphs):
    """The chapters' names sort against the order of the spine."""
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a%201.xhtml"/>'
        '<item id="b" href="b.xhtml"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>'
    )
    container = '<container><rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>'
    last = as_html(paragraphs[1:]).replace(b"<title>Header words</title>", b"<title/>")
    chapters = {"book/a 1.xhtml": last, "book/b.xhtml": as_html(paragraphs[:1])}
    return zipped({"META-INF/container.xml": container, "book/package.opf": package} | chapters)


def as_docx(paragraphs):
    import docx

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Header words"
    for text in paragraphs:
        document.add_paragraph(text[:3]).add_run(text[3:]).bold = True
    return saved(document)


def as_odt(paragraphs):
    import odfdo

    document = odfdo.Document("text")
    document.body.clear()
    for text in paragraphs:
        document.body.append(paragraph := odfdo.Paragraph(text))
        paragraph.insert_note(after=text[:3], note_id="n", citation="1", body="A note")
    return saved(document)


def as_pdf(paragraphs):
    """Set in a narrow column, so that even a short text has several pages."""
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    def margins(canvas, document):
        canvas.drawString(72, 370, "Header words")
        canvas.drawString(200, 30, str(document.page))

    style, stream = ParagraphStyle("body", spaceAfter=6), io.BytesIO()
    story = [Paragraph(escape(text), style) for text in paragraphs]
    SimpleDocTemplate(stream, pagesize=(420, 400), invariant=True).build(story, margins, margins)
    return stream.getvalue()


def as_csv(rows, delimiter=","):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]), delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


WRITERS = {"txt": as_txt, "md": as_md, "html": as_html, "xml": as_xml, "epub": as_epub}
WRITERS |= {"docx": as_docx, "odt": as_odt, "pdf": as_pdf}
