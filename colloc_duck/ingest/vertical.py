"""The reader of vertical files (Sketch Engine, CWB) and TreeTagger output: a word a line, among XML-like tags."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from colloc_duck.ingest.batch import PADDING, Batch, Chunk, Comments, Part, Unreadable
from colloc_duck.ingest.columns import Columns
from colloc_duck.ingest.spelling import Spelling, unescaped
from colloc_duck.ingest.tagmap import TagMap
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.ingest import lines, structures
    from colloc_duck.ingest.relabelling import relabelled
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

NAME = r"[A-Za-z_][A-Za-z0-9_:.-]*"
# What `_is_tag` in structures.py accepts, for the places that look at only a few lines.
TAG = rf"""[ \t]*+<(?:(/?)({NAME})(?:[ \t](?:[^>"\n]|"[^"\n]*")*|[ ][^\t\n]*)?/?|[?!][^\t\n]*)>"""


@dataclass(frozen=True)
class VerticalReader:
    """`sentences` says how the file marks them, and `has_header` that its first line names the columns."""

    columns: Columns
    tagmap: TagMap | None = None
    sentences: Literal["tags", "blank lines", "unmarked"] = "tags"
    document: str | None = None
    has_header: bool = False
    notices: tuple[str, ...] = ()
    scheme: str | None = None

    @property
    def _boundaries(self) -> tuple[str, ...]:
        return (*(SENTENCES if self.sentences == "tags" else BLOCKS), *filter(None, [self.document]))

    @cached_property
    def _last_end(self) -> re.Pattern[bytes]:
        """A cut comes straight after a word, so the tags that lead up to a sentence are in its chunk."""

        def word(form: str) -> str:
            fields = (form if name == "form" else r"[^\t\r\n]*" for name in self.columns)
            return " *+(?![<\\s]|\ufeff)" + "\t".join(fields) + r"[ \t\r]*\n"

        names = "|".join(map(re.escape, SENTENCES if self.sentences == "tags" else self._boundaries))
        boundary = rf"(?:(?:{TAG})?[ \t\r]*\n)*?[ \t]*</?(?i:{names})(?: [^\t\n]*)?(?<!/)>[ \t\r]*\n"
        if self.sentences != "tags":
            boundary += r"|[ \t\r]*\n"
        ends = "(?!\ufeff)" + rf" *[^<\s][^\n]*\n(?={boundary})"
        if self.sentences == "unmarked":
            final, trailing = ("|".join(map(re.escape, forms)) for forms in (FINAL_FORMS, FINAL_FORMS + CLOSING_FORMS))
            opening = rf"(?!(?:{trailing})\s)[^\t\r\n]+"
            ends += f"|{word(f'(?:{final})')}(?={word(opening)})"
        return re.compile(rf".*\n(?:{ends})".encode(), re.DOTALL)

    def cut(self, data: bytes) -> int:
        found = self._last_end.match(data)
        return found.end() if found else 0

    def carry(self, text: bytes | memoryview) -> bytes:
        """The tags that are open after this text, oldest first."""
        data = lines.constant(b"".join([text, PADDING]))
        tags = np.empty_like(data)
        # Most tags are <g/> or <s>, which no cut leaves open.
        size = structures.copy_tags(data, len(text), self.sentences == "tags", tags)
        try:
            page = lines.Page(Chunk(tags[:size].tobytes() + b"\n" + PADDING, [Part(0, 0, True)]))
        except Unreadable:
            return b""  # Parsing the text will report this, with its line.
        signs, opened = self._signs(), np.empty(len(page.lines.marks), np.int64)
        structures.mark_vertical(page.lines, layout_of(self.columns, is_vertical=True), signs, np.intp(0), False, False)
        rows = np.sort(opened[: structures.find_open(page.lines, signs, opened)])
        return "".join(f"{page.line(row)}\n" for row in rows).encode()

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
            unescaped(page.written(structures.describe, len(spans[0]), signs, *spans, opened))
            for spans in ((firsts, lasts, False), (tags, tags, True))
        )
        owners, spelling = np.searchsorted(rows, firsts, "right"), Spelling(self.columns, self.tagmap, vertical=True)
        batch = words.batch(owners, (rows, implicit), Comments(*texts), spelling, self.notices)
        return relabelled(batch, self.scheme) if self.scheme else batch

    def _without_doubled_tabs(self, page: Any, rows: np.ndarray) -> bytes:
        """The chunk with stray tabs moved to their line's end, where that leaves just the right columns."""
        data = bytearray(page.chunk.data)
        for start, end in zip(page.lines.starts[rows].tolist(), page.lines.ends[rows].tolist(), strict=True):
            fields = [field for field in data[start:end].split(b"\t") if field]
            if len(fields) == len(self.columns):
                data[start:end] = b"\t".join(fields).ljust(end - start)
        return bytes(data)
