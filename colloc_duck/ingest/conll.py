"""The reader of CoNLL-U (universaldependencies.org/format.html), CoNLL-U Plus and CoNLL-X."""

import re
from dataclasses import dataclass

import numpy as np

from colloc_duck.ingest.batch import Batch, Chunk
from colloc_duck.ingest.columns import CONLLU, OF_WORD, WORD, Columns
from colloc_duck.ingest.spelling import Spelling
from colloc_duck.ingest.tagmap import TagMap
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.ingest.comments import comments_of, find_last_opening, mark_conll
    from colloc_duck.ingest.lines import Page, constant
    from colloc_duck.ingest.relabelling import relabelled
    from colloc_duck.ingest.word_lines import WordLines, layout_of

_LAST_BLANK_LINE = re.compile(rb".*\n(?:\xef\xbb\xbf)*[ \t\r]*\n", re.DOTALL)
_PARAGRAPH_COMMENTS = re.compile(rb"# newpar.*\n(?:#.*\n)+?# sent_i")


@dataclass(frozen=True)
class ConllReader:
    """Reads files whose sentences end at blank lines, and whose comments start with `#`.

    `scheme` is that of labels to convert.
    """

    columns: Columns = CONLLU
    tagmap: TagMap | None = None
    notices: tuple[str, ...] = ()
    scheme: str | None = None

    def cut(self, data: bytes) -> int:
        found = _LAST_BLANK_LINE.match(data)
        return found.end() if found else 0

    def carry(self, text: bytes | memoryview) -> bytes:
        """The comments of the open paragraph."""
        found = _PARAGRAPH_COMMENTS.match(text, find_last_opening(constant(text)))
        return found[0] + b"d\n\n" if found else b""

    def parse(self, chunk: Chunk) -> Batch:
        page = Page(chunk)
        mark_conll(page.lines, chunk.size if self.columns[0] == "id" else max(len(self.columns) - 1, 1))
        words = WordLines(page, self.columns, layout_of(self.columns, is_vertical=False))
        rows, _ = documents = page.documents()
        comments = comments_of(page, words.starts, words.stops, rows)
        is_plain = self.tagmap is None and tuple(name for name in self.columns if name in OF_WORD) == WORD
        spelling = None if is_plain else Spelling(self.columns, self.tagmap)
        batch = words.batch(np.searchsorted(rows, words.stops), documents, comments, spelling, self.notices)
        return relabelled(batch, self.scheme) if self.scheme else batch
