"""Micro- and macro-averages over cells, their intervals and paired tests, and agreement between golds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from scipy.special import betainc

from colloc_duck.evaluation.bootstrap import interval, p_value, resample_metrics
from colloc_duck.evaluation.cells import Cell, best_first, grouped, shared_rankings, sizes
from colloc_duck.evaluation.metrics import METRICS
from colloc_duck.evaluation.rows import Row

Scope = tuple[Row, list[Cell]]
"""A key, and the cells whose metrics are averaged under it."""


def average_scopes(cells: Sequence[Cell], micro: Sequence[Cell]) -> list[Scope]:
    """The overall, per-relation and per-gold macro-averages, and the per-language micro-averages."""
    ranked = [cell for cell in cells if cell.rankings]
    scopes = [
        ({"level": level, "average": "macro"} | key, members)
        for level, columns in {"overall": [], "relation": ["relation"], "gold": ["gold"]}.items()
        for key, members in grouped(ranked, *columns)
    ]
    return scopes + [(cell.key | {"average": "micro"}, [cell]) for cell in micro if cell.rankings]


def averages(scopes: Sequence[Scope]) -> Iterator[Row]:
    for key, cells in scopes:
        shared = key | sizes(cells) | {"chance": np.mean([cell.labels.mean() for cell in cells])}
        rows = [shared | {"ranking": name} | values for name, values in _mean_metrics(cells).items()]
        yield from best_first(rows, "map")


def paired_tests(scopes: Sequence[Scope], samples: int, seed: int) -> Iterator[Row]:
    """Resample candidates within each cell, and compare the rankings in each scope."""
    drawn: dict[int, dict[str, np.ndarray]] = {}
    for key, cells in scopes:
        for cell in cells:
            if id(cell) not in drawn:
                # Seeded by name, so that a cell's intervals do not depend on what else is evaluated.
                random = np.random.default_rng([seed, *repr(cell.key).encode()])
                drawn[id(cell)] = resample_metrics(cell.scores, cell.labels, samples, random)
        values = _mean_metrics(cells)
        means = {name: np.mean([drawn[id(cell)][name] for cell in cells], axis=0) for name in values}
        for index, metric in enumerate(METRICS):
            found = {name: values[name][metric] for name in values}
            yield from compare(key | {"metric": metric}, found, {name: means[name][index] for name in values})


def compare(key: Row, values: Mapping[str, float], samples: Mapping[str, np.ndarray]) -> Iterator[Row]:
    """Each ranking against the best, and the best against the nearest one that ranks differently."""
    names = sorted(values, key=lambda name: -round(values[name], 12))
    if not names:
        return
    others = [name for name in names if not np.allclose(samples[name], samples[names[0]], rtol=0, atol=1e-12)]
    rivals = [others[0] if others and name not in others else names[0] for name in names]
    ours = np.array([samples[name] for name in names])
    differences = ours - np.array([samples[rival] for rival in rivals])
    for name, rival, bounds, difference, gap in zip(
        names, rivals, interval(ours), differences, interval(differences), strict=True
    ):
        row = key | {"ranking": name, "value": values[name], "low": bounds[0], "high": bounds[1]}
        if others:
            row |= {"against": rival, "difference": values[name] - values[rival], "p_value": p_value(difference)}
            row |= {"difference_low": gap[0], "difference_high": gap[1]}
        yield row


def correlations(results: Sequence[Row], metrics: Sequence[str]) -> Iterator[Row]:
    """Pearson's r between two golds' results, over the three or more relations that they share."""
    series: dict[tuple[str, str], dict[str, dict[tuple[str, str | None], list[float]]]] = {}
    for row in results:
        for metric in metrics:
            if row.get("relation") is not None and row[metric] is not None:
                of_gold = series.setdefault((metric, row["ranking"]), {}).setdefault(row["gold"], {})
                of_gold.setdefault((row["relation"], row.get("headword")), []).append(row[metric])
    for (metric, ranking), golds in series.items():
        for one, other in combinations(golds, 2):
            shared = [key for key in golds[one] if key in golds[other]]
            x, y = ([np.mean(golds[gold][key]) for key in shared] for gold in (one, other))
            if len(shared) >= 3 and np.ptp(x) > 1e-12 and np.ptp(y) > 1e-12:
                r = float(np.corrcoef(x, y)[0, 1])
                p = float(betainc(len(shared) / 2 - 1, 0.5, 1 - r * r))  # Student's t-test, two-sided.
                key = {"gold": one, "other_gold": other, "ranking": ranking, "metric": metric}
                yield key | {"relations": len(shared), "r": r, "p_value": p}


def _mean_metrics(cells: Sequence[Cell]) -> dict[str, dict[str, float]]:
    return {
        name: {metric: sum(cell.metrics[name][metric] for cell in cells) / len(cells) for metric in METRICS}
        for name in shared_rankings(cells)
    }
