"""Cuts raw text into paragraphs, and writes the comments that name and describe its documents."""

import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import BinaryIO, NamedTuple, cast

from colloc_duck.errors import CollocError
from colloc_duck.ingest.inputs import stem
from colloc_duck.ingest.limits import MAX_SENTENCE_BYTES, not_utf8
from colloc_duck.text_files import open_text

# A longer paragraph is parsed in parts, which bounds a parser's memory.
MAX_PARAGRAPH = 10_000
_MAX_VALUE = 10_000
_BUILT_IN = ("source", "file", "document", "sentence")
_WIDEST_WRAP = 120
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff\ud800-\udfff]")
_LAST_BREAKS = (re.compile(r".*(?:[.!?؟][\"”’)]? |[。！？])"), re.compile(".* "), re.compile(".*"))


class Paragraph(NamedTuple):
    """`comments` open its document, if it is the first. The only paragraph of an empty document has no text."""

    comments: str
    label: str
    text: str


class _Blocks(io.RawIOBase):
    """A stream of blocks that have been read already."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.blocks = blocks

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        return next(self.blocks, b"")


def numbered_lines(name: str, blocks: Iterator[bytes]) -> Iterator[tuple[int, str]]:
    """The lines of a file, counted from 1."""
    text = open_text(cast(BinaryIO, _Blocks(blocks)))
    for number, line in enumerate(iter(lambda: text.readline(MAX_SENTENCE_BYTES + 1), ""), 1):
        if "\0" in line:
            raise CollocError(f"{name}:{number}: {not_utf8()}.")
        if len(line) > MAX_SENTENCE_BYTES:
            limit = f"the limit of {MAX_SENTENCE_BYTES >> 20} MB for raw text"
            raise CollocError(f"{name}:{number}: the line is longer than {limit}. Break it into paragraphs.")
        yield number, line


def is_wrapped(text: str) -> bool:
    """Whether lines are broken to fit a page: they are short, and most stop in mid-sentence."""
    lines = [line.strip() for line in text.splitlines()]
    if sum(len(line) > _WIDEST_WRAP for line in lines) > 0.05 * len(lines):
        return False
    broken = [line for line, following in zip(lines, lines[1:], strict=False) if line and following]
    return 2 * sum(len(line) >= 40 and line.rstrip("\"”’')")[-1:] not in ".!?؟。" for line in broken) > len(broken)


def label_of(name: str) -> str:
    """What the documents of a file are called."""
    return _tidy(stem(name))


def plain_text(name: str, lines: Iterable[tuple[int, str]], wrapped: bool) -> Iterator[Paragraph]:
    """A file is one document, named after it."""
    return document_of({}, label_of(name), (line for _, line in lines), wrapped)


def document_of(fields: Mapping[str, str], label: str, lines: Iterable[str], wrapped: bool) -> Iterator[Paragraph]:
    """The paragraphs of one document, which is called `label` unless it has an id."""
    name, comments = opening_of_document(fields, label)
    for number, text in enumerate(_paragraphs(lines, wrapped), 1):
        yield Paragraph(comments, f"{name.replace(' ', '_')}.{number}", text)
        comments = ""
    if comments:
        yield Paragraph(comments, name, "")


def opening_of_document(fields: Mapping[str, str], label: str) -> tuple[str, str]:
    """A document's id, and the comments that give that and its other fields."""
    key = min((key for key in fields if key.lower() in ("id", "doc_id")), key=len, default="")
    own = _tidy(fields.get(key, "")[:_MAX_VALUE])
    # An id of its own is also a field, which keeps it from following the name of its file.
    others = {each: fields[each] for each in fields if each != key} | {"id": own}
    return own or label, f"# newdoc id = {own or label}\n" + field_comments(others)


def field_comments(fields: Mapping[str, str], start: str = "# ") -> str:
    """A line for each field that has a value. One that is named like a built-in field also goes by own_NAME."""
    named = {_tidy(key).replace("=", "_"): value[:_MAX_VALUE].strip() for key, value in fields.items()}
    named |= {f"own_{key}": named[key] for key in _BUILT_IN if key in named}
    values = {key: _tidy(value.replace("\n", " | ")) for key, value in named.items()}
    return "".join(f"{start}meta::{key} = {value}\n" for key, value in values.items() if value)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def _paragraphs(lines: Iterable[str], wrapped: bool) -> Iterator[str]:
    text = ""
    for line in (_tidy(part) for each in lines for part in each.splitlines() or [""]):
        text, start = f"{text} {line}".strip(), 0
        while len(text) - start > MAX_PARAGRAPH:
            end = next(
                found.end() for each in _LAST_BREAKS if (found := each.match(text, start, start + MAX_PARAGRAPH))
            )
            yield text[start:end].strip()
            start = end + (text[end] == " ")
        text = text[start:]
        if text and not (wrapped and line):
            yield text
            text = ""
    if text:
        yield text
