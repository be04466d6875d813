"""Finds the words around each node. Windows have too many occurrences to store, so they come from the tokens."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import table_of
from colloc_duck.corpus.running_text import BLANK, RunningText, by_code
from colloc_duck.grammars.model import Grammar, Relation, Window
from colloc_duck.lazy import lazy_imports
from colloc_duck.pools import map_ahead
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import ROW_GROUP, Session

with lazy_imports():
    from colloc_duck.corpus.loops import flag_firsts, nodes_by_term

# So many pairs are made and grouped on a core at once, which keeps them in its cache.
PAIRS_AT_ONCE = 2 * ROW_GROUP


class Windows:
    """The pairs of one window relation, in texts that have a `gap` around each sentence. Every word takes a place."""

    def __init__(self, session: Session, corpus: Corpus, grammar: Grammar, window: Relation) -> None:
        assert isinstance(window, Window)
        self.offsets, self.gap = np.array(window.offsets), max(window.left, window.right)
        self.weight = 40 + 3 * self.gap + 2 * len(self.offsets)
        """Bytes a token, with short sentences and a frequent node."""
        self.threads = session.resources.threads
        self.nodes_at_once = max(PAIRS_AT_ONCE // len(self.offsets), 1)
        session.run("count/spelled.sql", corpus=corpus, grammar=grammar)
        lexicon = session.table("count/lexicon.sql", corpus=corpus)
        roles = session.table("count/window_words.sql", grammar=grammar, window=window, lexicon=lexicon)
        self.base, self.collocate = by_code(roles, session.value("count/codes.sql", corpus=corpus)).values()

    def narrow(self, bases: np.ndarray, collocates: np.ndarray) -> pa.Table:
        """Pair only these terms from now on, and return the words that still matter."""
        self.base *= np.isin(self.base, bases)
        self.collocate *= np.isin(self.collocate, collocates)
        return table_of(word=np.flatnonzero(self.base | self.collocate).astype(np.int32))

    def _blocks(self, nodes: np.ndarray, times: int = 1) -> list[np.ndarray]:
        size = times * self.nodes_at_once
        return [nodes[start : start + size] for start in range(0, len(nodes), size)]

    def _around(self, line: np.ndarray, places: np.ndarray) -> np.ndarray:
        """A row for each place, with what the line has at each offset from it. The gaps keep sentences apart."""
        return line.take(places[:, None] + self.offsets)

    def occurrences(self, text: RunningText) -> Iterator[pa.Table]:
        """Tables of `base, collocate, sentence, base_id, collocate_id`. This needs no compiled code."""
        present = np.flatnonzero(text.word != BLANK)
        for nodes in self._blocks(present[self.base.take(text.word[present]) != 0], 2 * self.threads):
            around = self.collocate.take(self._around(text.word, nodes))
            rows, steps = around.nonzero()
            places = nodes[rows]
            owners = text.before.searchsorted(places) - 1
            ids = places - text.before[owners]
            yield table_of(
                base=self.base[text.word[places]],
                collocate=around[rows, steps],
                sentence=text.sentence[owners],
                base_id=ids,
                collocate_id=ids + self.offsets[steps],
            )

    def pairs(self, text: RunningText, *, is_whole: bool) -> Iterator[tuple[pa.Table, int | None]]:
        """Tables of `base, collocate, is_first`, each with its document if that may go on beyond the text.

        They come by base, so that SQL has few groups to fill at a time. If the text `is_whole`, no two share a base.
        """
        base, collocate = self.base[text.word], self.collocate[text.word]
        seen = np.zeros(self.collocate.max() + 1, np.int64)

        def flagged(nodes: np.ndarray) -> pa.Table:
            found = (flag_firsts(some, self._around(collocate, some[:, 0]), seen) for some in self._blocks(nodes))
            return pa.concat_tables(table_of(base=b, collocate=c, is_first=first) for b, c, first in found)

        edges = [] if is_whole else text.document.searchsorted([text.document[0] + 1, text.document[-1]]).tolist()
        for first, end in pairwise(sorted({0, *edges, len(text.document)})):
            is_open = not is_whole and (first == 0 or end == len(text.document))
            nodes = nodes_by_term(base, *(each[first:end] for each in (text.before, text.length, text.document)))
            starts = np.unique(nodes[:, 1].searchsorted(nodes[:: self.threads * self.nodes_at_once, 1]))
            with ThreadPoolExecutor(1) as pool:
                for table in map_ahead(pool, flagged, np.split(nodes, starts)[1:], 1):
                    yield table, int(text.document[first]) if is_open else None
