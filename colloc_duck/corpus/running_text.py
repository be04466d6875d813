"""A slice of a corpus as arrays, in which a token's head and neighbours are found by index."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import numbers_of

BLANK = -1
"""The word and the link of a place without a token. As an index it finds the last item of `by_code`, which is 0."""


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

    The token with some id has the place `before + id`.
    """

    word: np.ndarray
    link: np.ndarray
    sentence: np.ndarray
    document: np.ndarray
    length: np.ndarray
    before: np.ndarray

    @classmethod
    def of(cls, sentences: pa.Table, tokens: pa.Table, ids: np.ndarray, gap: int, threads: int) -> "RunningText":
        """Put each token in its place, with `gap` blanks around each sentence. `ids` has the id of each link."""
        order = np.argsort(numbers_of(sentences["sentence"]), kind="stable")
        sentence, document, length = (numbers_of(column)[order] for column in sentences.columns)
        ends = np.cumsum(length + gap, dtype=np.int64)
        before = ends - length - 1
        before_by_number = np.zeros(sentence[-1] - sentence[0] + 1, np.int64)
        before_by_number[sentence - sentence[0]] = before
        word, link = np.full((2, ends[-1] + gap), BLANK, np.int32)

        def place(batch: pa.RecordBatch) -> None:
            owners, words, links = (np.from_dlpack(column).view(np.int32) for column in batch.columns)
            places = before_by_number.take(owners - sentence[0])
            places += ids.take(links)
            word[places], link[places] = words, links

        in_parallel(threads, place, tokens.to_batches(1 << 16))
        return cls(word, link, sentence, document, length, before)

    def shares(self, count: int) -> list[tuple[int, int]]:
        """The first and the end row of so many runs of sentences, with about as many tokens each."""
        cuts = self.before.searchsorted(np.arange(1, count) * len(self.word) // count)
        return list(pairwise([0, *cuts.tolist(), len(self.sentence)]))
