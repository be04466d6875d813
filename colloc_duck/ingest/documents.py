"""The paragraphs of Word, OpenDocument, HTML, Markdown, EPUB and TEI files, without what surrounds the text."""

import io
import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from colloc_duck.errors import CollocError
from colloc_duck.ingest.archives import open_zip
from colloc_duck.ingest.pdf import pdf_paragraphs
from colloc_duck.lazy import lazy_imports
from colloc_duck.text_files import UTF8

with lazy_imports("documents"):
    import docx
    import odfdo
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml import etree, html
    from markdown_it import MarkdownIt

MAX_DOCUMENT_BYTES = 256 << 20

_NOT_TEXT = """
//head | //script | //style | //noscript | //template | //svg | //math | //iframe | //nav | //aside | //menu | //footer
| //dialog | //button | //select | //textarea | //label | //rt | //rp | //del | //pre[code] | //sup[a[@href]] | //a[sup]
| //header[not(ancestor::article or ancestor::main or ancestor::section)]
| //div[@title = 'header' or @title = 'footer' or starts-with(@id, 'sdfootnote') or starts-with(@id, 'sdendnote')
    or contains(@style, 'mso-element:footnote') or contains(@style, 'mso-element:endnote')]
| //body//*[@role = 'doc-footnote' or @role = 'doc-endnotes' or @role = 'doc-noteref']
| //body//*[@hidden or @aria-hidden = 'true' or contains(translate(@style, ' ', ''), 'display:none')
    or @role = 'navigation' or @role = 'banner' or @role = 'contentinfo' or @role = 'complementary' or @role = 'dialog']
"""
_BLOCKS = (
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "table", "tr", "td", "th", "caption", "blockquote", "address"),
    *("section", "article", "main", "header", "figure", "figcaption", "details", "summary", "center", "form"),
)
_TEI_BLOCKS = {"p", "ab", "head", "div", "lg", "item", "cell", "u", "sp", "opener", "closer", "trailer", "byline"}
_TEI_NOT_TEXT = ("teiHeader", "facsimile", "standOff", "note", "fw", "del", "speaker", "desc", "figDesc", "rdg")
_FRONT_MATTER = re.compile(r"\A---\r?\n(?=[\w-]+:).*?\n(---|\.\.\.)\r?\n", re.DOTALL)
_DOCX_APPARATUS = re.compile(r"toc \d|toc heading|table of figures|index \d", re.IGNORECASE)
_ODT_NOT_TEXT = "//text:note | //office:annotation | //text:tracked-changes | //text:table-of-content | //svg:desc"


class UnreadableDocument(CollocError):
    """A document that is damaged, or is not what its name says."""


def document_paragraphs(name: str, kind: str, content: bytes) -> list[str]:
    """The text of a document. That of a text format comes as UTF-8."""
    try:
        if kind in ("docx", "odt", "epub") and content:
            ZipFile(io.BytesIO(content))  # What is no zip file is damaged, not past a limit.
            # Testing reads in small blocks, and so stops a member that is larger than it declares.
            archive = open_zip(name, io.BytesIO(content), len(content), MAX_DOCUMENT_BYTES)
            if damaged := archive.testzip():
                raise ValueError(f"{damaged} is damaged")
        if not content.strip():
            return []
        return list(pdf_paragraphs(name, content) if kind == "pdf" else _EXTRACTORS[kind](content))
    except CollocError:
        raise
    except Exception as error:  # Each library has errors of its own for a damaged file.
        cause = str(error).partition("\n")[0][:200].rstrip(".")
        raise UnreadableDocument(f"{name}: this is not a readable {kind} file ({cause}). Save it again") from None


def _docx(content: bytes) -> Iterator[str]:
    document = docx.Document(io.BytesIO(content))
    apparatus = {style.style_id for style in document.styles if _DOCX_APPARATUS.fullmatch(style.name or "")}
    body = document.element.body
    # A text box is stored twice, and what a revision has moved or deleted is still there.
    for element in body.xpath(".//*[local-name() = 'Fallback'] | .//w:moveFrom | .//w:del"):
        element.getparent().remove(element)
    for paragraph in body.xpath(".//w:p"):
        if paragraph.style not in apparatus:
            runs = (run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph)
            yield "".join(run.text for run in runs)


def _odt(content: bytes) -> Iterator[str]:
    body = odfdo.Document(io.BytesIO(content)).body
    for element in body.get_elements(_ODT_NOT_TEXT):
        element.delete()
    for space in body.get_elements("//text:s[@text:c]"):
        space.del_attribute("text:c")  # It may stand for any number of spaces.
    paragraphs = body.get_elements("//text:p | //text:h")
    for frame in body.get_elements("//draw:frame"):
        frame.delete()  # Its paragraphs have been listed, and are no part of the one that it is anchored in.
    return (paragraph.inner_text for paragraph in paragraphs)


def _html(content: bytes) -> list[str]:
    page = etree.fromstring(content, html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True))
    if page is None:
        return []
    for element in page.xpath(_NOT_TEXT):
        element.drop_tree()
    parts = page.xpath("//main[not(ancestor::main)]") or [page]
    for block in list(page.iter(*_BLOCKS)):
        block.tag = "div"  # Lists then get no bullets, and the cells of a table do not share lines.
    for block in page.xpath("//div[.//a[@href]][not(.//div)]"):
        # What has no word outside its links is a menu, whatever it is called.
        if not re.search(r"[^\W\d]", "".join(block.xpath(".//text()[not(ancestor::a[@href])]"))):
            block.clear(keep_tail=True)
    for part in parts:
        part.tail = None
    config = ParserConfig(css=CSS_PROFILES.get("strict"))
    return [line for part in parts for line in Inscriptis(part, config).get_text().splitlines()]


def _markdown(content: bytes) -> list[str]:
    text = _FRONT_MATTER.sub("", content.decode(UTF8))
    return _html(MarkdownIt().enable(["table", "strikethrough"]).render(text).encode() + b"<p>")


def _epub(content: bytes) -> Iterator[str]:
    """The chapters, in the order of the book's spine (w3.org/TR/epub-33)."""
    book = ZipFile(io.BytesIO(content))
    package = _xml(book.read("META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    listed = _xml(book.read(package))
    places = {item.get("id"): unquote(item.get("href")) for item in listed.iter("{*}item")}
    for place in dict.fromkeys(places[each.get("idref")] for each in listed.iter("{*}itemref")):
        chapter = book.read(posixpath.normpath(posixpath.join(posixpath.dirname(package), place)))
        if b"<" not in chapter[:20]:
            raise ValueError("its chapters are encrypted")
        # An HTML parser would take XHTML's <title/> to open an element.
        yield from _html(re.sub(rb"<(title|script|a)\b([^<>]*)/>", rb"<\1\2></\1>", chapter.decode().encode()))


def _tei(content: bytes) -> list[str]:
    root = _xml(re.sub(rb"\s*<(lb|pb|cb)\b[^<>]*break=.no.[^<>]*/>\s*", b"", content), "utf-8")
    if root.find(".//{*}w") is not None:
        raise ValueError("its words are marked, so it needs no parser")
    for choice in root.iter("{*}choice"):
        # The editor's reading, else the first.
        choice[:] = choice.xpath("*[contains(' corr reg expan ', concat(' ', local-name(), ' '))]")[:1] or choice[:1]
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _TEI_NOT_TEXT), etree.Entity, with_tail=False)
    is_tei = etree.QName(root).localname.lower().startswith("tei")
    # In other XML, an element with no text beside it is taken for a paragraph.
    blocks = set() if is_tei else set(root.xpath("//*[not(text()[normalize-space()])]/*"))
    for element in root.iter(etree.Element):
        name = etree.QName(element).localname
        edge = "\u2029" if name in _TEI_BLOCKS or element in blocks else " " * (name in ("l", "lb", "pb", "s"))
        element.text, element.tail = edge + (element.text or ""), edge + (element.tail or "")
    return [" ".join(part.split()) for part in "".join(root.itertext()).split("\u2029")]


def _xml(content: bytes, encoding: str | None = None) -> Any:
    """No other file is opened, whatever the document refers to."""
    settings = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
    return etree.fromstring(content, etree.XMLParser(encoding=encoding, **settings))


_EXTRACTORS: dict[str, Callable[[bytes], Any]]
_EXTRACTORS = {"docx": _docx, "odt": _odt, "html": _html, "markdown": _markdown, "epub": _epub, "tei": _tei}
