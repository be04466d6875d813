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
    from colloc_duck.corpus.loops import pair_nodes, sort_nodes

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

    def occurrences(self, text: RunningText) -> Iterator[pa.Table]:
        """Tables of `base, collocate, sentence, base_id, collocate_id`. This needs no compiled code."""
        present = np.flatnonzero(text.word != BLANK)
        every, size = present[self.base.take(text.word[present]) != 0], 2 * self.threads * self.nodes_at_once
        for nodes in (every[start : start + size] for start in range(0, len(every), size)):
            around = self.collocate.take(text.word.take(nodes[:, None] + self.offsets))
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
        seen = np.zeros(self.collocate.max() + 1, np.int64)

        def flagged(nodes: np.ndarray) -> pa.Table:
            pairs = np.empty((3, len(nodes) * len(self.offsets)), np.int32)
            count = pair_nodes(self.base, self.collocate, text.word, self.offsets, nodes, seen, pairs)
            bases, collocates, is_first = pairs[:, :count]
            return table_of(base=bases, collocate=collocates, is_first=is_first)

        edges = [] if is_whole else text.document.searchsorted([text.document[0] + 1, text.document[-1]]).tolist()
        for first, end in pairwise(sorted({0, *edges, len(text.document)})):
            is_open = not is_whole and (first == 0 or end == len(text.document))
            before, length, document = (each[first:end] for each in (text.before, text.length, text.document))
            ends, nodes = np.zeros(self.base.max() + 1, np.int64), np.empty((length.sum(), 2), np.int32)
            nodes = nodes[: sort_nodes(self.base, text.word, before, length, document, ends, nodes)]
            cuts = ends[ends.searchsorted(np.arange(0, len(nodes), self.threads * self.nodes_at_once), "right") - 1]
            with ThreadPoolExecutor(1) as pool:
                for table in map_ahead(pool, flagged, np.split(nodes, sorted(set(cuts)))[1:], 1):
                    yield table, int(text.document[first]) if is_open else None
