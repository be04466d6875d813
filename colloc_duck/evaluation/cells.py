"""Cells: the lists that are ranked, one for each gold, language and relation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.metrics import METRICS, RankedList, has_both_classes
from colloc_duck.evaluation.rows import Row, places_by

Scores = Mapping[str, np.ndarray]

_COUNTED = ["label", "frequency"]


@dataclass
class Cell:
    """Candidates that are ranked together."""

    key: Row
    rows: pa.Table
    scores: Scores
    frequencies: np.ndarray | None = None
    by_side: Scores = field(default_factory=dict)
    """Scores that depend on which word is the headword: a column for the base, and one for the collocate."""

    @cached_property
    def labels(self) -> np.ndarray:
        return self.rows["label"].to_numpy()

    @cached_property
    def rankings(self) -> dict[str, RankedList]:
        """Empty unless the cell has both classes: no metric is defined then."""
        if not has_both_classes(self.labels):
            return {}
        return {name: RankedList.of(values, self.labels) for name, values in self.scores.items()}

    @cached_property
    def metrics(self) -> dict[str, dict[str, float]]:
        return {name: ranking.metrics() for name, ranking in self.rankings.items()}

    def results(self) -> list[Row]:
        """A row for each ranking, the best MAP first."""
        unseen = pc.mean(pc.equal(self.rows["frequency"], 0)).as_py()
        shared = self.key | sizes([self]) | {"chance": self.labels.mean(), "unseen": unseen}
        rows = [shared | {"ranking": name} | self.metrics.get(name, dict.fromkeys(METRICS)) for name in self.scores]
        return best_first(rows, "map")

    def part(self, key: Row, chosen: np.ndarray) -> Cell:
        """The candidates at these positions."""
        return Cell(self.key | key, self.rows.select(_COUNTED).take(chosen), _at(self.scores, chosen))


def cells_of(gold: GoldCandidates, scores: Scores) -> list[Cell]:
    """Cut a gold, whose rows are sorted by language and relation, into cells."""
    cells, frequencies = [], gold.frequencies()
    by_side = {name: values for name, values in scores.items() if values.ndim == 2}
    scores = {**scores} | {name: np.where(np.isnan(v[:, 0]), v[:, 1], v[:, 0]) for name, v in by_side.items()}
    for (language, relation), places in places_by(gold.rows, "language", "relation").items():
        key, span = {"gold": gold.gold, "language": language, "relation": relation}, slice(places[0], places[-1] + 1)
        counts = None if frequencies is None else frequencies[span]
        cells.append(Cell(key, gold.rows[span], _at(scores, span), counts, _at(by_side, span)))
    return cells


def _at(scores: Scores, places: slice | np.ndarray) -> Scores:
    return {name: values[places] for name, values in scores.items()}


def pool(key: Row, cells: Sequence[Cell]) -> Cell:
    """One list of all these cells' candidates, under the rankings that they share."""
    scores = {name: np.concatenate([cell.scores[name] for cell in cells]) for name in shared_rankings(cells)}
    return Cell(key, pa.concat_tables(cell.rows.select(_COUNTED) for cell in cells), scores)


def grouped(cells: Iterable[Cell], *columns: str) -> list[tuple[Row, list[Cell]]]:
    groups: dict[tuple[Any, ...], list[Cell]] = {}
    for cell in cells:
        groups.setdefault(tuple(cell.key[column] for column in columns), []).append(cell)
    return [(dict(zip(columns, values, strict=True)), members) for values, members in groups.items()]


def shared_rankings(cells: Sequence[Cell]) -> list[str]:
    return [name for name in cells[0].scores if all(name in cell.scores for cell in cells)]


def sizes(cells: Sequence[Cell]) -> Row:
    return {
        "candidates": sum(len(cell.labels) for cell in cells),
        "positives": sum(int(np.count_nonzero(cell.labels)) for cell in cells),
    }


def best_first(rows: list[Row], metric: str) -> list[Row]:
    return sorted(rows, key=lambda row: -round(row[metric] or 0, 12))
