"""Documents and zip files give their text, and nothing else."""

import io
import subprocess
import sys
import zlib
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path

import conllu
import pandas
import pytest
from document_files import TEI, WRITERS, as_csv, as_docx, as_html, as_pdf, as_txt, saved, zipped

from colloc_duck import CollocError, Warehouse
from colloc_duck.ingest.documents import document_paragraphs
from colloc_duck.parsers.spacy_parser import SpacyParser

docx = pytest.importorskip("docx")
canvas = pytest.importorskip("reportlab.pdfgen.canvas")
PARAGRAPHS = ["The café made a difficult decision & paid close attention.", "Heavy rain fell."]


def extracted(kind, content):
    found = document_paragraphs("a", kind, content if isinstance(content, bytes) else content.encode())
    return [" ".join(text.split()) for text in found if text.strip()]


def pdf_of(*pages):
    page = canvas.Canvas(stream := io.BytesIO())
    for lines in pages:
        for number, line in enumerate(lines):
            page.setFontSize(8 if line.startswith("*") else 12)
            page.drawString(72, 700 - 14 * number, line)
        page.rect(10, 10, 50, 50, fill=True)
        page.showPage()
    page.save()
    return stream.getvalue()


@pytest.mark.parametrize("is_zipped", [False, True])
def test_every_kind_of_document_in_one_folder(is_zipped, put, documents):
    contents = {f"sub/{kind}.{kind}": write(PARAGRAPHS) for kind, write in WRITERS.items()}
    contents |= {"rows.csv": as_csv([{"id": "csv", "text": "\n".join(PARAGRAPHS)}]), "scan.pdf": pdf_of([])}
    contents |= {
        "~$open.docx": b"lock",
        "__MACOSX/._a.txt": b"\0",
        "a.png": b"\0",
        "about.csv": "file,title\na,b c d e f",
    }
    said = repr(put({"all.zip": zipped(contents)}, "texts/all.zip") if is_zipped else put(contents))
    assert documents() == dict.fromkeys([*WRITERS, "csv"], "\n".join(PARAGRAPHS)) | {"scan": ""}
    assert "scan.pdf. A scan needs OCR" in said and "about.csv: not raw text" in said and "such as a.png" in said


@pytest.mark.parametrize(
    ("kind", "content", "expected"),
    [
        (
            "html",
            '<div class="main menu"><p>A <b>dif</b>ficult\n<a href="x">choice</a>.</p></div>',
            ["A difficult choice."],
        ),
        (
            "html",
            "<p>Ad</p><main><table><tr><td>One</td><td>Two</td></tr></table><ol><li>Three</ol></main>x",
            ["One", "Two", "Three"],
        ),
        (
            "html",
            '<article><header><h1>Title</h1></header>Text<sup><a href="#n">1</a></sup><p hidden>No</p></article>',
            ["Title", "Text"],
        ),
        ("html", '<div title="header">A</div><p>Text</p><div id="sdfootnote1"><p>1Note</p></div>', ["Text"]),
        ("html", "<!-- nothing -->", []),
        (
            "markdown",
            "# Title\n\nSome *wrapped*\n[text](http://a.b) ![alt](c.png)\n\n- item",
            ["Title", "Some wrapped text", "item"],
        ),
        (
            "tei",
            TEI.format('<p>A dif\n<lb break="no"/>ficult <choice><sic>teh</sic><corr>the</corr></choice><lb/>end</p>'),
            ["A difficult the end"],
        ),
        ("tei", "<news><item><title>One</title><body>Two <em>three</em></body></item></news>", ["One", "Two three"]),
    ],
)
def test_markup(kind, content, expected):
    assert extracted(kind, content) == expected


def test_word_revisions_are_accepted_and_tables_are_read():
    document = docx.Document()
    revised = document.add_paragraph("A ")._p
    for tag, word in (("w:del", "bad "), ("w:ins", "good ")):
        change = docx.oxml.OxmlElement(tag)
        change.append(run := revised.add_r())
        run.text = word
        revised.append(change)
    revised.add_r().text = "choice"
    document.add_table(1, 1).cell(0, 0).text = "A cell"
    assert extracted("docx", saved(document)) == ["A good choice", "A cell"]


def test_a_word_broken_across_lines_or_pages_is_one_word():
    first = [
        "The well-known council made a very long and diffi-",
        "cult decision, as was only to be expected of a well-",
    ]
    pages = [
        *first,
        "known body of people in a town that was once Anglo-",
        "Saxon, and they all paid very close and careful atten-",
    ]
    assert extracted("pdf", pdf_of(pages, ["tion to it.", "A new paragraph."])) == [
        "The well-known council made a very long and difficult decision, as was only to be expected of a well-known "
        "body of people in a town that was once Anglo-Saxon, and they all paid very close and careful attention to it.",
        "A new paragraph.",
    ]


def test_a_footnote_does_not_cut_a_sentence():
    start = ["The council sat for a long time on that", "day, and at last it made a very difficult"]
    found = extracted("pdf", pdf_of([*start, "* A note."], ["decision."]))
    assert found == [" ".join([*start, "decision."]), "* A note."]


def test_twenty_texts_give_the_same_pairs_in_six_forms(put, warehouse, english, monkeypatch):
    parses, parse = {}, SpacyParser.parse

    def parse_once(parser, paragraphs):
        new = list(dict.fromkeys(each for each in paragraphs if each not in parses))
        parses.update(zip(new, parse(parser, new), strict=True))
        return map(parses.get, paragraphs)

    monkeypatch.setattr(SpacyParser, "parse", parse_once)
    sentences = [
        each.metadata["text"] for each in conllu.parse((files("colloc_duck.demo") / "demo.conllu").read_text("utf-8"))
    ]
    texts = [[" ".join(sentences[at : at + 3]) for at in range(start, start + 9, 3)] for start in range(0, 180, 9)]
    rows = [{"id": number, "text": "\n\n".join(text)} for number, text in enumerate(texts)]
    writers = {"txt": as_txt, "docx": as_docx, "html": as_html, "pdf": as_pdf}
    contents = {
        f"{kind}/{row['id']}.{kind}": write(texts[row["id"]]) for kind, write in writers.items() for row in rows
    }
    put(contents | {"csv/rows.csv": as_csv(rows)}, parser=None, lang="en")
    warehouse.load_texts(pandas.DataFrame(rows), "texts", lang="en")
    pairs = defaultdict(Counter)
    query = "select source, relation, base, collocate from occurrences join documents using (corpus, document)"
    for source, *pair in map(dict.values, warehouse.sql(query)):
        pairs[Path(source).parent.name or "frame"][tuple(pair)] += 1
    plain, pdf = pairs["txt"], pairs.pop("pdf")
    assert plain.total() > 300 and pairs == dict.fromkeys(["txt", "docx", "html", "csv", "frame"], plain)
    assert ((plain - pdf) + (pdf - plain)).total() <= 0.02 * plain.total()


def test_running_heads_and_page_numbers_are_left_out():
    paragraphs = [f"Paragraph {letter} goes on" + " and on" * 40 + "." for letter in "abcdefghijklmnopqrst"]
    assert extracted("pdf", as_pdf(paragraphs)) == paragraphs


def test_a_zip_file_is_loaded_again_as_a_folder_is(put, documents, warehouse):
    put({"a.zip": zipped({"./a.txt": "One", "b.txt": "Two", "../c.txt": "Three"})}, "texts/a.zip")
    changed = {"a.zip": zipped({"a.txt": "One", "b.txt": "Changed", "d.html": "<p>One</p>"})}
    said = repr(put(changed, "texts/a.zip", prune=True, save_parse="saved"))
    assert documents() == {"a": "One", "b": "Changed", "d": "One"}
    assert "Skipped texts/a.zip/a.txt" in said and "Dropped texts/a.zip/c.txt" in said
    assert sorted(path.name for path in Path("saved").iterdir()) == ["a.txt.conllu", "b.txt.conllu", "d.html.conllu"]
    assert put({}, "texts/a.zip", dedupe=True).sentences == 2
    with pytest.raises(CollocError, match="is an input"):
        warehouse.export().save("texts/a.zip", format="csv")


def test_a_zipped_treebank(warehouse, demo_file):
    Path("a.zip").write_bytes(
        zipped({"a.conllu": (files("colloc_duck.demo") / "demo.conllu").read_bytes(), "a.txt": "Raw"})
    )
    assert warehouse.load("a.zip").tokens == Warehouse(demo_file).info().rows()[0]["tokens"]


def test_on_a_cluster(put, documents):
    distributed = pytest.importorskip("distributed")
    contents = {
        "a.zip": zipped({"a.docx": as_docx(["One"]), "b.csv": "id,text\nb,Two"}),
        "c.txt": "Caf\xe9".encode("cp1252"),
    }
    with distributed.LocalCluster(n_workers=1, processes=False, dashboard_address=None) as cluster:
        put(contents, scheduler=cluster.scheduler_address, encoding="utf-8,cp1252", name_pattern="(?P<letter>.)")
    assert documents("text || metadata['letter']") == {"a": "Onea", "b": "Twob", "c": "Caféc"}


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.odt", "a.epub", "a.xlsx", "a.pdf", "a.parquet"])
def test_what_expands_past_the_limit_is_refused(name, put):
    if name == "a.parquet":
        content = pandas.DataFrame({"text": pandas.Categorical(["word " * 20_000] * 400)}).to_parquet()
    elif name == "a.pdf":
        content = b"%PDF-1.4\n1 0 obj\n<<>>\nstream\n" + zlib.compress(bytes(33 << 20), 1) + b"\nendstream"
    else:
        content = zipped({"a.txt": bytes(33 << 20)})
    with pytest.raises(CollocError, match=f"^texts/{name}: the file expands past the limit of 100 times its size"):
        put({name: content})


@pytest.mark.parametrize(
    "name", ["a.docx", "a.odt", "a.epub", "a.pdf", "a.xml", "a.xlsx", "a.parquet", "a.zip", "a.doc"]
)
def test_a_damaged_file_is_named(name, put):
    with pytest.raises(CollocError, match=f"^texts/{name}: .*[Ss]ave it"):
        put({name: "<not what it says"}, f"texts/{name}")


def test_a_damaged_document_can_be_left_out(put):
    summary = put({"a.docx": b"broken", "b.txt": "Sound"}, skip_invalid=True)
    assert summary.tokens == 1 and "Left out the text of texts/a.docx" in repr(summary)


def test_xml_reads_no_other_file():
    Path("private.txt").write_text("private")
    entity = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{Path("private.txt").absolute()}">]>'
    with pytest.raises(CollocError, match="Entity 'x' not defined"):
        extracted("tei", entity + TEI.format("<p>&x;</p>"))


def test_mixed_encodings(put, documents):
    page = '<meta charset="iso-8859-1"><p>“Olé”</p>'.encode("cp1252")
    contents = {"a.txt": "Café", "b.txt": "x\nThé".encode("cp1252"), "c.txt": "Été".encode("cp1252"), "d.html": page}
    expected = {"a": "Café", "b": "x\nThé", "c": "Été", "d": "“Olé”"}
    with pytest.raises(CollocError, match="b.txt:2, texts/c.txt:1: the text is not UTF-8.*utf-8,cp1252.*skip_invalid"):
        put(contents)
    assert "Left out 2 files" in repr(put({}, skip_invalid=True))
    put({}, ["texts/b.txt", "texts/c.txt"], encoding="cp1252", corpus="texts")
    assert documents() == expected
    put({"e.docx": as_docx(["Né"])}, encoding="utf-8,cp1252")
    assert documents() == expected | {"e": "Né"}


def test_the_six_speeches_that_are_not_utf8_are_named_at_once(data, warehouse):
    with pytest.raises(CollocError, match=r"^(\S+\.txt:\d+, ){5}\S+\.txt:\d+: the text is not UTF-8"):
        warehouse.load(data / "texts" / "state_union", lang="en")


def test_the_extra_is_needed_only_for_documents():
    code = """
import sys
sys.modules.update(dict.fromkeys(["docx", "odfdo", "pypdfium2", "inscriptis", "lxml"]))
from colloc_duck import CollocError
from colloc_duck.ingest.documents import document_paragraphs
import colloc_duck.parsers.raw_text
for kind in ("docx", "odt", "epub", "pdf", "html", "markdown", "tei"):
    try:
        document_paragraphs("a", kind, open("a.zip", "rb").read() if kind in "docx odt epub" else b"<p>a</p>")
    except CollocError as error:
        print(str(error).rpartition("run: ")[2])
"""
    Path("a.zip").write_bytes(WRITERS["epub"](PARAGRAPHS))
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert said.splitlines() == ['pip install ".[documents]"'] * 7
