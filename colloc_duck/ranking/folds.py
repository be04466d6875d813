"""Folds grouped by headword."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pyarrow as pa

from colloc_duck.evaluation.candidates import SIDES

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    tested: np.ndarray
    """For each row and side, whether the word there is one of this fold's headwords."""
    apart: np.ndarray
    """For each row, whether it has none of those headwords on either side, and so may be trained on."""


def headword_folds(rows: pa.Table, heads: np.ndarray, seed: int, count: int = FOLDS) -> Iterator[Fold]:
    """Share out the headwords: the words where `heads`, which has a column for each side, is true.

    A spelling goes to one fold whatever its language, relation or letter case. A word that is known to be of another
    part of speech than the headword, as the verb *walk* is beside the noun, is another word.
    """
    words = [
        (lemma.lower(), (pos or "").upper())
        for side in SIDES
        for lemma, pos in zip(rows[side].to_pylist(), rows[f"{side}_pos"].to_pylist(), strict=True)
    ]
    headwords = set(compress(words, heads.T.ravel()))
    lemmas = sorted({lemma for lemma, _ in headwords})
    numbers = dict(zip(lemmas, np.random.default_rng(seed).permutation(len(lemmas)) % count, strict=True))

    def fold_of(lemma: str, pos: str) -> int:
        return numbers.get(lemma, -1) if not pos or (lemma, pos) in headwords or (lemma, "") in headwords else -1

    fold = np.reshape([fold_of(*word) for word in words], (2, -1)).T
    for number in range(min(count, len(lemmas))):
        yield Fold(heads & (fold == number), (fold != number).all(1))


def bases(chosen: np.ndarray) -> np.ndarray:
    """`heads` for when the headwords are the bases of the chosen rows."""
    return np.column_stack([chosen, np.zeros_like(chosen)])
