"""Reads raw text, plain or in JSON Lines, as documents and paragraphs."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple, cast

from colloc_duck.errors import CollocError
from colloc_duck.ingest.inputs import stem
from colloc_duck.ingest.limits import MAX_SENTENCE_BYTES, not_utf8
from colloc_duck.text_files import open_text
from colloc_duck.voice import option

# A longer paragraph is parsed in parts, which bounds a parser's memory.
MAX_PARAGRAPH = 10_000
_MAX_VALUE = 10_000
_WIDEST_WRAP = 120
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\ufeff\ud800-\udfff]")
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
    return _document({"id": label_of(name)}, (line for _, line in lines), wrapped)


def json_lines(
    name: str, lines: Iterable[tuple[int, str]], text_field: str, paragraphs: str | None, invalid: list[str] | None
) -> Iterator[Paragraph]:
    """A record is a document, and its other fields are metadata. Bad lines go to `invalid`, if that is given."""
    for number, line in lines:
        if not line.strip():
            continue
        try:
            text, metadata = _record(line, text_field)
        except ValueError as error:
            if invalid is None:
                raise CollocError(f"{name}:{number}: {error}, or pass {option('skip_invalid', True)}.") from None
            invalid.append(f"{name}:{number}")
            continue
        metadata.setdefault("id", f"{label_of(name)}-{number}")
        wrapped = paragraphs == "blank-lines" if paragraphs else is_wrapped(text)
        yield from _document(metadata, [text], wrapped)


def _record(line: str, text_field: str) -> tuple[str, dict[str, str]]:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)
        fields = dict(_flattened(record)) if isinstance(record, dict) else None
    except (ValueError, RecursionError):
        fields = None
    if fields is None:
        raise ValueError("the line is not a whole JSON object. Put one on each line")
    keys = [key for key in fields if key == text_field] or [key for key in fields if key.lower() == text_field.lower()]
    if not keys:
        known = ", ".join(list(fields)[:10]) or "no fields"
        cure = f"Name the text with {option('text_field')}"
        raise ValueError(f"the record has no field {text_field!r}, only {known}. {cure}")
    return fields.pop(keys[0]), {key: value for key, value in fields.items() if value}


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            values = value if isinstance(value, list) else [] if value is None else [value]
            texts = (each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in values)
            yield prefix + key, "\n".join(texts)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def _document(metadata: dict[str, str], lines: Iterable[str], wrapped: bool) -> Iterator[Paragraph]:
    values = {
        _tidy(key).replace("=", "_"): _tidy(value[:_MAX_VALUE].replace("\n", " | ")) for key, value in metadata.items()
    }
    name = values.pop("id")
    comments = f"# newdoc id = {name}\n" + "".join(f"# meta::{key} = {value}\n" for key, value in values.items())
    for number, text in enumerate(_paragraphs(lines, wrapped), 1):
        yield Paragraph(comments, f"{name.replace(' ', '_')}.{number}", text)
        comments = ""
    if comments:
        yield Paragraph(comments, name, "")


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
