"""A slice of a corpus as arrays, in which a token's head and neighbours are found by index."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import Buffers, numbers_of

BLANK = -1
"""The word of a place without a token. As an index it finds the last item of `by_code`, which is 0."""


def by_code(table: pa.Table, codes: int) -> dict[str, np.ndarray]:
    """A table's columns as arrays that its first column indexes, with 0 for any other of so many codes."""
    index, *columns = map(numbers_of, table.columns)
    arrays = [np.zeros(codes + 1, column.dtype) for column in columns]
    for array, column in zip(arrays, columns, strict=True):
        array[index] = column
    return dict(zip(table.column_names[1:], arrays, strict=True))


def in_parallel(threads: int, work: Callable[..., Any], *items: Iterable[Any]) -> list[Any]:
    """Like `map`. NumPy and compiled code release Python's lock."""
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, *items))


@dataclass(frozen=True)
class RunningText:
    """`word` and `link` have an item for each place, and the others one for each sentence, in order.

    The token with some id has the place `before + id`. A text with gaps is for windows, which need no links.
    """

    word: np.ndarray
    link: np.ndarray
    sentence: np.ndarray
    document: np.ndarray
    length: np.ndarray
    before: np.ndarray
    buffers: Buffers

    @classmethod
    def of(cls, sentences: pa.Table, tokens: pa.Table, gap: int, buffers: Buffers | None = None) -> "RunningText":
        """Sentences and tokens in the order of the text, with `gap` blanks around each sentence.

        The tokens are all of theirs with their `link`, or else only some, which name their `sentence` and `id`.
        """
        buffers = Buffers() if buffers is None else buffers
        sentence, document, length = map(numbers_of, sentences.columns)
        ends = np.cumsum(length + gap, dtype=np.int64)
        before = ends - length - 1
        if not gap:
            word, link = (buffers.numbers(name, tokens[name]) for name in ("word", "link"))
            return cls(word, link, sentence, document, length, before, buffers)
        if "id" in tokens.column_names:
            places = before[sentence.searchsorted(numbers_of(tokens["sentence"]))] + numbers_of(tokens["id"])
        else:
            runs = np.column_stack([np.full_like(length, gap), length]).ravel()
            places = np.tile([False, True], len(length)).repeat(runs)
        spread = np.full(ends[-1] + gap, BLANK, np.int32)
        spread[: ends[-1]][places] = numbers_of(tokens["word"])
        return cls(spread, np.empty(0, np.int32), sentence, document, length, before, buffers)

    def shares(self, count: int) -> list[tuple[int, int]]:
        """The first and the end row of so many runs of sentences, with about as many tokens each."""
        cuts = self.before.searchsorted(np.arange(1, count) * len(self.word) // count)
        return list(pairwise([0, *cuts.tolist(), len(self.sentence)]))
