"""Tells which kind of raw text a file is, from its name and its opening."""

import re

from colloc_duck.errors import CollocError
from colloc_duck.grids import column_key
from colloc_duck.ingest.formats import RAW, kind_of
from colloc_duck.ingest.inputs import extension
from colloc_duck.ingest.leipzig import is_leipzig
from colloc_duck.ingest.options import RAW_FORMATS, ReadOptions
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.sources import OPENING_BYTES
from colloc_duck.ingest.tagged import tagging_of
from colloc_duck.ingest.xml_words import WORD_TAG
from colloc_duck.text_files import UTF8

TABLES = {"csv", "json", "jsonl", "xlsx", "parquet"}
BINARY = {"docx", "odt", "pdf", "epub", "xlsx", "parquet"}
BY_EXTENSION = {f".{kind}": kind for kind in (*TABLES, *BINARY, "html", "markdown")}
BY_EXTENSION |= {".htm": "html", ".xhtml": "html", ".md": "markdown", ".ndjson": "jsonl", ".xlsm": "xlsx"}
SAVE_AS = dict.fromkeys((".doc", ".rtf", ".pages", ".ppt", ".pptx"), "docx or PDF")
SAVE_AS |= dict.fromkeys((".xls", ".ods", ".numbers"), "xlsx or CSV")

_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b", re.IGNORECASE)
_XML = re.compile(r"\s*<(\?xml|TEI\b)")
# Three words, or ten letters of a script that has no spaces.
_PROSE = re.compile(r"\w\S* +\S+ +\S|[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{10}")


def raw_kind(name: str, opening: bytes, options: ReadOptions) -> str | None:
    """One of RAW_FORMATS, or None for a file whose words have been told apart already."""
    if options.input_format or options.columns:
        return options.input_format if options.input_format in RAW_FORMATS else None
    suffix = extension(name)
    if suffix in SAVE_AS:
        raise CollocError(f"{name}: {suffix} files are not read. Save it as {SAVE_AS[suffix]}.")
    if opening.startswith(b"%PDF-"):
        return "pdf"
    opening = opening if b"\n" in opening else opening.replace(b"\r", b"\n")
    text = opening.decode(UTF8, errors="replace")
    if _HTML.match(text):
        return "html"
    # Tagged text stays so in a spreadsheet. A table's other cells have few spaces, whatever signs they have.
    may_be_tagged = not options.text_field and (suffix == ".csv" or is_leipzig(text))
    if may_be_tagged and text.count(" ") > text.count("\n") and tagging_of(text[:OPENING_BYTES]):
        return None
    if suffix in BY_EXTENSION and not (suffix == ".csv" and "-sentences." in name and is_leipzig(text)):
        return BY_EXTENSION[suffix]
    if "\0" in text or not text.strip():
        # Empty, or not UTF-8: only the name tells.
        by_name = {".txt": "text", ".xml": "tei", ".tei": "tei"}.get(suffix)
        return by_name or (("csv" if suffix == ".tsv" else "text") if options.parser else None)
    lines = [line for line in text.lstrip()[:OPENING_BYTES].splitlines()[:100] if line.strip()]
    is_prose = 2 * sum(bool(_PROSE.search(line, 0, 1000)) for line in lines) >= len(lines)
    if suffix in (".xml", ".tei") or (_XML.match(text) and suffix in ("", ".txt")):
        is_vertical = 2 * sum("<" not in line and " " not in line.strip() for line in lines) > len(lines)
        return None if is_vertical or WORD_TAG.search(text) or _has_rows(lines) else "tei"
    has_header = "\t" in text and not lines[0].startswith(("#", "<")) and not is_leipzig(lines[0])
    # A spreadsheet may save a table as .txt.
    names_text = "\t" in lines[0] and column_key(options.text_field or "text") in map(column_key, lines[0].split("\t"))
    if is_prose and has_header and (suffix in (".tsv", ".tab") or names_text):
        return "csv"
    if is_prose and is_leipzig(text):
        return "leipzig"
    kind = kind_of(name, Sample(opening[:OPENING_BYTES]), options)
    return "json" if kind == "jsonl" else kind if kind in RAW else None


def _has_rows(lines: list[str]) -> bool:
    """Whether words stand between the tags with their lemmas or tags, as in a vertical file."""
    return any(re.match(r"[^\s<]+\t\S", line) for line in lines)
