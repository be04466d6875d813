"""Per-headword evaluation: ROC AUC within each headword's list of collocates, weighted by candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from colloc_duck.evaluation.averages import compare
from colloc_duck.evaluation.bootstrap import resample_weighted_sums
from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.evaluation.cells import Cell, best_first, grouped
from colloc_duck.evaluation.metrics import roc_auc_by_group
from colloc_duck.evaluation.rows import Row, among, group_numbers

MIN_CANDIDATES = 10


@dataclass
class HeadwordLists:
    """Headwords whose results are averaged together. Arrays run over the headwords."""

    key: Row
    candidates: np.ndarray
    positives: np.ndarray
    roc_auc: dict[str, np.ndarray]

    def means(self) -> dict[str, float]:
        return {name: float(np.average(values, weights=self.candidates)) for name, values in self.roc_auc.items()}

    def results(self) -> list[Row]:
        shared = self.key | {"headwords": len(self.candidates)}
        shared |= {"candidates": int(self.candidates.sum()), "positives": int(self.positives.sum())}
        return best_first([shared | {"ranking": name, "roc_auc": v} for name, v in self.means().items()], "roc_auc")

    def tests(self, samples: int, seed: int) -> Iterator[Row]:
        """Intervals and paired tests, from resampled headwords."""
        weighted = np.array([self.candidates, *(values * self.candidates for values in self.roc_auc.values())])
        sums = resample_weighted_sums(weighted, samples, np.random.default_rng(seed))
        drawn = dict(zip(self.roc_auc, sums[1:] / sums[0], strict=True))
        return compare(self.key | {"level": "headwords", "metric": "roc_auc"}, self.means(), drawn)


def headword_lists(cells: Sequence[Cell]) -> Iterator[HeadwordLists]:
    """For each gold: its lists by relation and direction, then all of them together, with no relation."""
    for key, members in grouped(cells, "gold"):
        if parts := [lists for cell in members for side in SIDES if (lists := _lists(cell, side))]:
            yield from parts
            yield merge(key, parts)


def merge(key: Row, parts: Sequence[HeadwordLists]) -> HeadwordLists:
    return HeadwordLists(
        key,
        np.concatenate([part.candidates for part in parts]),
        np.concatenate([part.positives for part in parts]),
        {name: np.concatenate([part.roc_auc[name] for part in parts]) for name in parts[0].roc_auc},
    )


def listed_headwords(rows: pa.Table) -> np.ndarray:
    """For each candidate and side, whether that word heads a list."""
    return np.column_stack([np.isin(np.arange(len(rows)), _listed(rows, side)[0]) for side in SIDES])


def _listed(rows: pa.Table, side: str) -> tuple[np.ndarray, np.ndarray]:
    """The places of the rows whose headword on this side has enough candidates, of both classes; and their lists."""
    own = np.flatnonzero(among(rows["headword"], [side, None]).to_numpy())
    key = ["language", "relation", side, f"{side}_pos"]
    words = group_numbers(rows.select(key).take(own), *key)
    candidates, positives = np.bincount(words)[words], np.bincount(words, rows["label"].to_numpy()[own])[words]
    listed = (candidates >= MIN_CANDIDATES) & (positives > 0) & (positives < candidates)
    return own[listed], np.unique(words[listed], return_inverse=True)[1]


def _lists(cell: Cell, side: str) -> HeadwordLists | None:
    chosen, groups = _listed(cell.rows, side)
    if not len(chosen):
        return None
    labels = cell.labels[chosen]
    scores = {**cell.scores} | {name: values[:, SIDES.index(side)] for name, values in cell.by_side.items()}
    return HeadwordLists(
        cell.key | {"headword": side},
        np.bincount(groups),
        np.bincount(groups[labels]),
        {name: roc_auc_by_group(values[chosen], labels, groups) for name, values in scores.items()},
    )
