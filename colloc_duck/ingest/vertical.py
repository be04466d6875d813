"""The reader of vertical files (Sketch Engine, CWB) and TreeTagger output: a word a line, among XML-like tags."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Literal

import numpy as np
import pyarrow as pa

from colloc_duck.ingest.batch import Batch, Chunk, Comments
from colloc_duck.ingest.columns import Columns
from colloc_duck.ingest.spelling import ENTITIES, Spelling
from colloc_duck.ingest.tagmap import TagMap
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from pyarrow.compute import replace_substring

    from colloc_duck.ingest import lines, structures
    from colloc_duck.ingest.word_lines import WordLines, layout_of

SENTENCES = ("s", "sentence")
PARAGRAPHS = ("p", "paragraph", "head", "title")
DOCUMENTS = ("doc", "text", "document", "article")
# No sentence crosses these. Any other structure, such as <hi> or <name>, is taken to lie within one.
BLOCKS: tuple[str, ...] = (*SENTENCES, *PARAGRAPHS, *DOCUMENTS, "div", "section", "chapter", "body", "ab", "item", "li")
BLOCKS += ("caption", "note", "speaker", "speech", "sp", "u", "turn", "post", "comment", "file", "corpus")
GLUE = "g"
FINAL_TAGS = ("SENT", "$.", ".")  # TreeTagger, STTS and Penn
FINAL_FORMS = (".", "!", "?", "?!", "!?", "!!", "??", "!!!", "???", "؟", "。", "！", "？", "।")
CLOSING_FORMS = (")", "]", "”", "’", "''", "」")

_NAME = r"[A-Za-z_][A-Za-z0-9_:.-]*"
# What `_is_tag` in structures.py accepts, for the places that look at only a few lines.
TAG = rf"""<(?:(/?)({_NAME})(?:[ \t](?:[^>"\n]|"[^"\n]*")*|[ ][^\t\n]*)?/?|[?!][^\t\n]*)>"""
_TAG_LINE = re.compile(rf"({TAG})[ \t\r]*\n".encode())


@dataclass(frozen=True)
class VerticalReader:
    """`sentences` says how the file marks them, and `has_header` that its first line names the columns."""

    columns: Columns
    tagmap: TagMap | None = None
    sentences: Literal["tags", "blank lines", "unmarked"] = "tags"
    document: str | None = None
    has_header: bool = False
    notices: tuple[str, ...] = ()

    @property
    def _boundaries(self) -> tuple[str, ...]:
        return (*(SENTENCES if self.sentences == "tags" else BLOCKS), *filter(None, [self.document]))

    @cached_property
    def _last_end(self) -> re.Pattern[bytes]:
        """A cut comes straight after a word, so the tags that lead up to a sentence are in its chunk."""

        def word(form: str) -> str:
            fields = (form if name == "form" else r"[^\t\r\n]*" for name in self.columns)
            return "(?![<\\s]|\ufeff)" + "\t".join(fields) + r"[ \t\r]*\n"

        names = "|".join(map(re.escape, SENTENCES if self.sentences == "tags" else self._boundaries))
        boundary = rf"(?:(?:{TAG})?[ \t\r]*\n)*?</?(?i:{names})(?: [^\t\n]*)?(?<!/)>[ \t\r]*\n"
        if self.sentences != "tags":
            boundary += r"|[ \t\r]*\n"
        ends = "(?!\ufeff)" + rf"[^<\s][^\n]*\n(?={boundary})"
        if self.sentences == "unmarked":
            final, trailing = ("|".join(map(re.escape, forms)) for forms in (FINAL_FORMS, FINAL_FORMS + CLOSING_FORMS))
            opening = rf"(?!(?:{trailing})\s)[^\t\r\n]+"
            ends += f"|{word(f'(?:{final})')}(?={word(opening)})"
        return re.compile(rf".*\n(?:{ends})".encode(), re.DOTALL)

    def cut(self, data: bytes) -> int:
        found = self._last_end.match(data)
        return found.end() if found else 0

    def carry(self, text: bytes) -> bytes:
        """The tags that are open after this text, oldest first."""
        data = np.frombuffer(_without_boms(text), np.uint8)
        starts = np.flatnonzero(data == ord("<"))
        starts = starts[(data[starts - 1] == ord("\n")) | (starts == 0)]
        # Most tags are <g/> or <s>, which no cut leaves open.
        names = starts + 1 + (data[starts + 1] == ord("/"))
        passed = np.isin(data[names], list(b"gs" if self.sentences == "tags" else b"g"))
        passed &= np.isin(data.take(names + 1, mode="clip"), list(b" />"))
        opened: dict[bytes, bytes] = {}
        for found in filter(None, map(partial(_TAG_LINE.match, data.data), starts[~passed].tolist())):
            line, closes, name = found.groups()
            if name and not line.endswith(b"/>"):
                opened.pop(name.lower(), None)
                if not closes:
                    opened[name.lower()] = line + b"\n"
        return b"".join(opened.values())

    def _signs(self) -> Any:
        names = (self._boundaries, filter(None, [self.document]), SENTENCES, SENTENCES + PARAGRAPHS, [GLUE])
        return structures.Signs(*(structures.signs(*each) for each in (*names, FINAL_FORMS, CLOSING_FORMS, FINAL_TAGS)))

    def parse(self, chunk: Chunk) -> Batch:
        page, layout, signs = lines.Page(chunk), layout_of(self.columns, is_vertical=True), self._signs()
        structures.mark_vertical(
            page.lines, layout, signs, page.part_rows[0], self.has_header, self.sentences != "tags"
        )
        misshapen = np.flatnonzero(page.lines.marks & lines.MISSHAPEN != 0)
        if len(misshapen) and (repaired := self._without_doubled_tabs(page, misshapen)) != chunk.data:
            return self.parse(replace(chunk, data=repaired))
        if self.sentences == "unmarked":
            structures.mark_sentence_ends(page.lines, layout, signs)
        words = WordLines(page, self.columns, layout)
        (firsts, lasts), (rows, implicit) = words.edges(), page.documents()
        tags = np.where(implicit, -1, rows)
        opened = chunk.buffers.array("open tags", len(page.lines.marks), np.int64)
        texts = (
            _unescaped(page.written(structures.describe, len(spans[0]), signs, *spans, opened))
            for spans in ((firsts, lasts, False), (tags, tags, True))
        )
        owners, spelling = np.searchsorted(rows, firsts, "right"), Spelling(self.columns, self.tagmap, vertical=True)
        return words.batch(owners, (rows, implicit), Comments(*texts), spelling, self.notices)

    def _without_doubled_tabs(self, page: Any, rows: np.ndarray) -> bytes:
        """The chunk with stray tabs moved to their line's end, where that leaves just the right columns."""
        data = bytearray(page.chunk.data)
        for start, end in zip(page.lines.starts[rows].tolist(), page.lines.ends[rows].tolist(), strict=True):
            fields = [field for field in data[start:end].split(b"\t") if field]
            if len(fields) == len(self.columns):
                data[start:end] = b"\t".join(fields).ljust(end - start)
        return bytes(data)


def _without_boms(text: bytes) -> bytes:
    return re.sub(rb"(?m)^(?:%s)+" % BOM_UTF8, b"", text) if BOM_UTF8[0] in text and BOM_UTF8 in text else text


def _unescaped(texts: pa.Array) -> pa.Array:
    if b"&" in texts.buffers()[2].to_pybytes():
        for entity, character in ENTITIES.items():
            texts = replace_substring(texts, entity, character)
    return texts
