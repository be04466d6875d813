"""Folds grouped by headword."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_duck.evaluation.candidates import SIDES

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    tested: np.ndarray
    """For each row and side, whether the word there is one of this fold's headwords."""
    apart: np.ndarray
    """For each row, whether it has none of those headwords on either side, and so may be trained on."""


def headword_folds(rows: pl.DataFrame, heads: np.ndarray, seed: int, count: int = FOLDS) -> Iterator[Fold]:
    """Share out the headwords: the words where `heads`, which has a column for each side, is true.

    A spelling goes to one fold whatever its language, relation or letter case. A word that is known to be of another
    part of speech than the headword, as the verb *walk* is beside the noun, is another word.
    """
    words = pl.concat(
        rows.select(lemma=pl.col(side).str.to_lowercase(), pos=pl.col(f"{side}_pos").str.to_uppercase().fill_null(""))
        for side in SIDES
    ).with_columns(head=heads.T.ravel())
    lemmas = words.filter("head")["lemma"].unique().sort()
    numbers = np.random.default_rng(seed).permutation(len(lemmas)) % count
    fold = words["lemma"].replace_strict(lemmas, numbers, default=-1, return_dtype=pl.Int64).to_numpy()
    head, untagged = pl.col("head"), pl.col("pos") == ""
    same = words.select(head.any().over("lemma", "pos") | untagged | (head & untagged).any().over("lemma"))
    fold = np.where(same.to_series().to_numpy(), fold, -1).reshape(2, -1).T
    for number in range(min(count, len(lemmas))):
        yield Fold(heads & (fold == number), (fold != number).all(1))


def bases(chosen: np.ndarray) -> np.ndarray:
    """`heads` for when the headwords are the bases of the chosen rows."""
    return np.column_stack([chosen, np.zeros_like(chosen)])
