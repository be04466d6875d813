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
    from colloc_duck.ingest.comments import comments_of, mark_conll
    from colloc_duck.ingest.lines import Page
    from colloc_duck.ingest.word_lines import WordLines, layout_of

_LAST_BLANK_LINE = re.compile(rb".*\n(?:\xef\xbb\xbf)*[ \t\r]*\n", re.DOTALL)


@dataclass(frozen=True)
class ConllReader:
    """Reads files whose sentences end at blank lines, and whose comments start with `#`."""

    columns: Columns = CONLLU
    tagmap: TagMap | None = None
    notices: tuple[str, ...] = ()

    def cut(self, data: bytes) -> int:
        found = _LAST_BLANK_LINE.match(data)
        return found.end() if found else 0

    def carry(self, text: bytes) -> bytes:
        return b""

    def parse(self, chunk: Chunk) -> Batch:
        page = Page(chunk)
        mark_conll(page.lines, chunk.size if self.columns[0] == "id" else max(len(self.columns) - 1, 1))
        words = WordLines(page, self.columns, layout_of(self.columns, is_vertical=False))
        rows, _ = documents = page.documents()
        comments = comments_of(page, words.starts, words.stops, rows)
        is_plain = self.tagmap is None and tuple(name for name in self.columns if name in OF_WORD) == WORD
        spelling = None if is_plain else Spelling(self.columns, self.tagmap)
        return words.batch(np.searchsorted(rows, words.stops), documents, comments, spelling, self.notices)
