"""A closer look at rankings: curves, n-best lists, frequency bands, worst errors and the frequency-MI scatter."""

from collections.abc import Iterator, Sequence

import numpy as np

from colloc_duck.evaluation.candidates import SIDES, GoldCandidates
from colloc_duck.evaluation.cells import Cell
from colloc_duck.evaluation.rows import Row

N_BEST = (10, 20, 50, 100, 200, 300, 400, 500, 1000, 2000)
BANDS = (1, 2, 5, 10, 100, 1000)
WORST_ERRORS = 10
SCATTER_POINTS = 10_000


def curves(cell: Cell) -> Iterator[Row]:
    for name, ranking in cell.rankings.items():
        key = {"level": "cell"} | cell.key | {"ranking": name}
        for recall, precision in zip(*(axis.tolist() for axis in ranking.curve()), strict=True):
            yield key | {"recall": recall, "precision": precision}


def n_best(cell: Cell, depths: Sequence[int]) -> Iterator[Row]:
    """Precision among the n best, for each n that the cell has candidates for."""
    reached = sorted({depth for depth in depths if depth <= len(cell.labels)})
    for name, ranking in cell.rankings.items():
        for depth, precision in zip(reached, ranking.precision_at(np.array(reached)), strict=True):
            yield cell.key | {"ranking": name, "n": depth, "precision": precision}


def bands(cell: Cell, starts: Sequence[int]) -> Iterator[Row]:
    """The metrics within each frequency band. Bands begin at 0 and at each of `starts`."""
    if cell.frequencies is None:
        return
    lows = sorted({0, *starts})
    for low, end in zip(lows, [*lows[1:], np.inf], strict=True):
        if len(chosen := np.flatnonzero((cell.frequencies >= low) & (cell.frequencies < end))):
            band = f"{low}+" if end == np.inf else str(low) if end == low + 1 else f"{low} to {end - 1}"
            yield from cell.part({"band": band, "min_frequency": low}, chosen).results()


def worst_errors(cell: Cell) -> Iterator[Row]:
    """Each ranking's highest negatives and lowest positives, among the candidates that it scores."""
    for name in cell.rankings:
        scores = cell.scores[name]
        scored = ~np.isnan(scores)
        for error, label, sign in (("false positive", False, -1), ("miss", True, 1)):
            chosen = np.flatnonzero(scored & (cell.labels == label))
            keys = sign * scores[chosen]
            if len(keys) > WORST_ERRORS:
                chosen = chosen[keys <= np.partition(keys, WORST_ERRORS)[WORST_ERRORS]]
            chosen = chosen[np.argsort(sign * scores[chosen], kind="stable")[:WORST_ERRORS]]
            for place, row in enumerate(chosen, 1):
                frequency = np.nan if cell.frequencies is None else cell.frequencies[row]
                yield (
                    cell.key
                    | {side: cell.rows[side][row].as_py() for side in SIDES}
                    | {"ranking": name, "error": error, "place": place, "score": scores[row]}
                    | {"frequency": int(frequency) if np.isfinite(frequency) else None}
                )


def scatter(gold: GoldCandidates, seed: int) -> Iterator[Row]:
    """Frequency and MI of the seen candidates, or of a random sample of them."""
    frequencies, mi = gold.frequencies(), gold.measures.get("mi", gold.column("mi", "pmi"))
    if frequencies is None or mi is None:
        return
    chosen = np.flatnonzero(np.isfinite(frequencies) & (frequencies >= 1) & np.isfinite(mi))
    chosen = np.sort(np.random.default_rng(seed).permutation(chosen)[:SCATTER_POINTS])
    rows = gold.rows.select(["language", "relation", "base", "collocate", "label"]).take(chosen).to_pylist()
    for place, row in zip(chosen, rows, strict=True):
        yield row | {"gold": gold.gold, "frequency": int(frequencies[place]), "mi": mi[place]}
