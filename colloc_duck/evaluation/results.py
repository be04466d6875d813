"""Turn scored candidates into the tables of an evaluation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.evaluation import details
from colloc_duck.evaluation.averages import average_scopes, averages, correlations, paired_tests
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.cells import Cell, cells_of, grouped, pool
from colloc_duck.evaluation.headwords import MIN_CANDIDATES, headword_lists, merge
from colloc_duck.evaluation.metrics import METRICS
from colloc_duck.evaluation.rows import Row
from colloc_duck.evaluation.verdict import FEW_POSITIVES, abridged
from colloc_duck.voice import option

SAMPLES = 1000
MAX_CANDIDATES_FOR_INTERVALS = 50_000

GoldScores = Sequence[np.ndarray]
"""A ranker's scores: one array for each gold."""


@dataclass(frozen=True)
class Protocol:
    """How to evaluate. `bootstrap` is the number of resamples; None leaves that to the size of the golds."""

    per_headword: bool
    learning_curve: bool
    bootstrap: int | None
    seed: int
    n_best: Sequence[int]
    bands: Sequence[int]

    def __post_init__(self) -> None:
        if self.bootstrap and self.bootstrap < 100:
            raise CollocError(f"{option('bootstrap', self.bootstrap)} is too few. Give 100 or more, or 0 for none.")


def evaluate(
    golds: Sequence[GoldCandidates],
    protocol: Protocol,
    schemas: Mapping[str, pa.Schema],
    rankers: Mapping[str, GoldScores],
    learning_curves: Iterable[tuple[str, int, GoldScores]],
) -> dict[str, pa.Table]:
    """Fill each table in `schemas`, for the golds' own rankings and the rankers' scores."""
    cells = [
        cell
        for index, gold in enumerate(golds)
        for cell in cells_of(gold, gold.rankings() | {name: scores[index] for name, scores in rankers.items()})
    ]
    if not any(cell.rankings for cell in cells):
        raise CollocError(
            f"{', '.join(gold.gold for gold in golds)}: no relation has both collocations and other candidates, so no "
            "metric is defined. Label more candidates, or add a list of collocations with "
            f"{option('positives_only', True)}."
        )
    micro = [pool({"level": "language"} | key, members) for key, members in grouped(cells, "language")]
    scopes = average_scopes(cells, micro)
    results = [row for cell in cells for row in cell.results()]
    notes = [{"gold": gold.gold, "note": note} for gold in golds for note in gold.notes]
    notes += _thin_relation_notes(cells)

    samples = SAMPLES if protocol.bootstrap is None else protocol.bootstrap
    too_many = sum(len(gold.rows) for gold in golds) > MAX_CANDIDATES_FOR_INTERVALS
    if protocol.bootstrap is None and too_many and not protocol.per_headword:
        samples = 0
        cure = f"Pass {option('bootstrap', SAMPLES)}."
        notes.append({"note": f"No intervals above {MAX_CANDIDATES_FOR_INTERVALS:,} candidates. {cure}"})

    rows: dict[str, Iterable[Row]] = {
        "results": results,
        "averages": averages(scopes),
        "bands": (row for cell in cells for row in details.bands(cell, protocol.bands or details.BANDS)),
        "n_best": (row for cell in cells for row in details.n_best(cell, protocol.n_best or details.N_BEST)),
        "curves": (row for cell in micro + cells for row in details.curves(cell)),
        "errors": (row for cell in cells for row in details.worst_errors(cell)),
        "scatter": (row for gold in golds for row in details.scatter(gold, protocol.seed)),
        "learning_curve": [_learning_point(golds, *point, protocol) for point in learning_curves],
        "notes": notes,
    }
    if protocol.per_headword:
        lists = list(headword_lists(cells))
        if not lists:
            raise CollocError(
                f"No headword has {MIN_CANDIDATES} candidates with both classes among them. "
                f"Leave out {option('per_headword', True)}."
            )
        rows["headwords"] = by_headword = [row for part in lists for row in part.results()]
        rows["correlations"] = correlations(by_headword, ["roc_auc"])
        rows["tests"] = (row for part in lists if samples for row in part.tests(samples, protocol.seed))
    else:
        rows["correlations"] = correlations(results, METRICS)
        singly = [({"level": "cell"} | cell.key, [cell]) for cell in cells if cell.rankings]
        rows["tests"] = paired_tests(scopes + singly, samples, protocol.seed) if samples else []
    return {name: pa.Table.from_pylist(list(rows.get(name, [])), schema) for name, schema in schemas.items()}


def _thin_relation_notes(cells: Sequence[Cell]) -> Iterator[Row]:
    """Name the relations that have too few collocations for their figures to mean much."""
    relations: dict[tuple[str, str], list[str]] = {}
    for cell in cells:
        if not cell.rankings:
            note = "Only one class, so no metrics and no part in macro-averages"
        elif cell.labels.sum() < FEW_POSITIVES:
            note = (
                f"Under {FEW_POSITIVES} collocations, so unsteady figures and macro-averages, and too narrow intervals"
            )
        else:
            continue
        relations.setdefault((cell.key["gold"], note), []).append(cell.key["relation"])
    for (gold, note), names in relations.items():
        yield {"gold": gold, "note": f"{note}: {abridged(names)}."}


def _learning_point(
    golds: Sequence[GoldCandidates], name: str, labels: int, scores: GoldScores, protocol: Protocol
) -> Row:
    """The overall result of a ranker that was trained on this many labels."""
    cells = [cell for gold, values in zip(golds, scores, strict=True) for cell in cells_of(gold, {name: values})]
    if not protocol.per_headword:
        return next(averages(average_scopes(cells, []))) | {"labels": labels}
    totals = [lists for lists in headword_lists(cells) if "relation" not in lists.key]
    return {"ranking": name, "labels": labels, "roc_auc": merge({}, totals).means()[name] if totals else None}
