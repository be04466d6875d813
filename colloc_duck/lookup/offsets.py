"""Finds a text's words again in its file, whose spacing, line ends and Unicode forms the parser never saw."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.kinds import raw_kind
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.sources import OPENING_BYTES

_COLUMNS = dict.fromkeys(("source", "text", "sent_id", "written"), pa.string())
_COLUMNS |= dict.fromkeys(("sentence", "number", "id", "line", "start", "stop"), pa.int64())
# How many letters of the file may be missing from its words, as a line's number in a Leipzig corpus is.
_SLACK = 40
Span = tuple[int | None, int | None, int | None]


def text_as_saved(file: Input, options: ReadOptions) -> str | None:
    """The characters of a plain text file, carriage returns and byte-order mark included. Other files have none."""
    with file.open() as stream:
        if raw_kind(file.name, stream.read(OPENING_BYTES), options) not in ("text", "leipzig"):
            return None
    with replace(file, encoding=None).open() as stream:
        return stream.read().decode(file.encoding or "utf-8")


def places_of(tokens: Iterable[tuple[Any, ...]], saved: Mapping[str, str | None]) -> pa.Table:
    """Each token's sentence, line and offsets: in the `saved` text of its file, or else in its sentence."""
    rows = []
    for source, of_source in groupby(tokens, itemgetter(0)):
        in_file = _Finder(content) if (content := saved.get(source)) else None
        for number, ((sentence, sent_id), group) in enumerate(groupby(of_source, itemgetter(1, 2)), 1):
            *_, ids, words, spaces = zip(*group, strict=True)
            text = "".join(word + " " * space for word, space in zip(words, spaces, strict=True)).rstrip()
            for word_id, word, (line, *span) in zip(ids, words, (in_file or _Finder(text)).spans(words), strict=True):
                rows.append((source, text, sent_id, word, sentence, number, word_id, in_file and line, *span))
    return table_of_rows(rows, _COLUMNS)


@cache
def _bare(character: str) -> str:
    """What is left of a character however it is normalised: no accent, no space and nothing invisible."""
    parts = unicodedata.normalize("NFD", character)
    return "".join(part for part in parts if part.isprintable() and part != " " and not unicodedata.combining(part))


class _Finder:
    """Reads through a text once, word by word."""

    def __init__(self, text: str) -> None:
        self.text, self.letters, self.done = text, "".join(map(_bare, text)), 0
        self.offsets = [offset for offset, character in enumerate(text) for _ in _bare(character)]
        self.lines = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]

    def spans(self, words: Iterable[str]) -> Iterator[Span]:
        """The later words of a multiword token are written as nothing, and share its span."""
        span: Span = (None, None, None)
        for word in words:
            yield (span := self._next("".join(map(_bare, word))) if word else span)

    def _next(self, letters: str) -> Span:
        found = self.letters.find(letters, self.done, self.done + len(letters) + _SLACK)
        if found < 0 or not letters:
            return None, None, None
        self.done = found + len(letters)
        start, stop = self.offsets[found], self.offsets[self.done - 1] + 1
        while stop < len(self.text) and unicodedata.combining(self.text[stop]):
            stop += 1
        return bisect_right(self.lines, start), start, stop
