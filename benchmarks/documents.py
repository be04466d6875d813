"""What it costs to start from documents, or from a table of short texts."""

import csv
import gzip
import io
import sys
import time
from html import escape
from itertools import cycle, islice

from bench import Bench
from timing import call, run, shown, side_by_side, table

MODEL = "en_core_web_sm"
PIPE = """
import csv, sys, spacy
texts = (row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8", newline="")))
for _ in spacy.load(sys.argv[2], exclude=["ner"]).pipe(texts):
    pass
"""


def sentences(bench: Bench, treebank: str) -> list[str]:
    with gzip.open(bench.treebank(treebank), "rt", encoding="utf-8") as lines:
        return [line.removeprefix("# text = ").strip() for line in lines if line.startswith("# text = ")]


def written(kind: str, paragraphs: list[str]) -> bytes:
    import docx
    import odfdo
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    stream = io.BytesIO()
    if kind == "pdf":
        SimpleDocTemplate(stream).build([Paragraph(escape(text)) for text in paragraphs])
    elif kind == "docx":
        document = docx.Document()
        for text in paragraphs:
            document.add_paragraph(text)
        document.save(stream)
    elif kind == "odt":
        document = odfdo.Document("text")
        document.body.extend(list(map(odfdo.Paragraph, paragraphs)))
        document.save(stream)
    elif kind == "markdown":
        stream.write("\n\n".join(paragraphs).encode())
    else:
        root = "TEI" if kind == "tei" else "html"
        stream.write(
            f"<{root}><body>{''.join(f'<p>{escape(text)}</p>' for text in paragraphs)}</body></{root}>".encode()
        )
    return stream.getvalue()


def extraction(bench: Bench) -> None:
    """Up to twenty texts of 100 sentences each, on one core, with the libraries and the model loaded."""
    from colloc_duck.ingest.documents import document_paragraphs
    from colloc_duck.parsers.choice import make_parser

    lines = sentences(bench, "gum")[: min(2000, bench.rows)]
    paragraphs = [" ".join(lines[start : start + 5]) for start in range(0, len(lines), 5)]
    texts = [paragraphs[start : start + 20] for start in range(0, len(paragraphs), 20)]
    parser, rows = make_parser(f"spacy:{MODEL}"), []
    list(parser.parse(paragraphs[:1]))
    start = time.perf_counter()
    list(parser.parse(paragraphs))
    parsing = time.perf_counter() - start
    for kind in ("docx", "odt", "pdf", "html", "markdown", "tei"):
        files = [written(kind, text) for text in texts]
        seconds = call(lambda: [document_paragraphs("a", kind, file) for file in files], bench.repeats)  # noqa: B023
        rows.append([kind, shown(seconds), shown(parsing), f"{seconds / parsing:.1%}"])
        bench.targets.at_most(f"Extraction from {kind}, as a share of parsing", 100 * seconds / parsing, 20, "%")
    table(f"{len(texts)} documents", ["Kind", "Extraction", "Parsing", "Share"], rows)


def short_rows(bench: Bench) -> None:
    """A whole load against spaCy's bare loop. Both have one core, and neither looks for names."""
    path = bench.work / "rows.csv"
    short = [text for text in sentences(bench, "ewt") if 4 <= len(text.split()) <= 20]
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((number, 2000 + number % 20, text) for number, text in enumerate(islice(cycle(short), bench.rows)))
        csv.writer(file).writerows([("id", "year", "text"), *rows])
    jobs = {
        "spaCy's pipe": lambda: run([sys.executable, "-c", PIPE, path, MODEL]),
        "load": lambda: bench.load(path, "--parser", f"spacy:{MODEL}", "--threads", "1", export=False),
    }
    runs = side_by_side(jobs, bench.repeats)
    table(f"{bench.rows:,} short rows", ["", "Time"], [[name, shown(each.seconds)] for name, each in runs.items()])
    speed = 100 * runs["spaCy's pipe"].seconds / runs["load"].seconds
    bench.targets.at_least(f"{bench.rows:,} short rows, speed against spaCy's pipe", speed, 80, "%")


def documents(bench: Bench) -> None:
    short_rows(bench)
    extraction(bench)
