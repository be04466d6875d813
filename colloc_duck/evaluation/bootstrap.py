"""Bootstrap intervals and paired tests. Every ranking is scored on the same resamples."""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy.sparse import csr_array

from colloc_duck.evaluation.metrics import METRICS, RankedList, sort_keys

_CELLS_AT_ONCE = 4_000_000


def resample_metrics(
    scores: Mapping[str, np.ndarray], labels: np.ndarray, samples: int, random: np.random.Generator
) -> dict[str, np.ndarray]:
    """Each ranking's metrics, as an array of METRICS by samples. Positives and negatives are drawn separately."""
    plans = {name: _Blocks(values, labels) for name, values in scores.items()}
    distinct = {plan.order: plan for plan in plans.values()}  # Dice, logDice and Jaccard are one ranking.
    parts: dict[bytes, list[np.ndarray]] = {order: [] for order in distinct}
    for count in _batches(samples, len(labels)):
        true, false = _draw(int(labels.sum()), count, random), _draw(int((~labels).sum()), count, random)
        for order, plan in distinct.items():
            parts[order].append(plan.metrics(true, false))
    return {name: np.concatenate(parts[plan.order], axis=1) for name, plan in plans.items()}


def resample_weighted_sums(values: np.ndarray, samples: int, random: np.random.Generator) -> np.ndarray:
    """Sum each row of `values` over resampled columns: an array of rows by samples."""
    width = values.shape[1]
    return np.concatenate([values @ _draw(width, count, random) for count in _batches(samples, width)], axis=1)


def interval(samples: np.ndarray) -> np.ndarray:
    """The bounds of the central 95% of the samples, which run along the last axis."""
    return np.quantile(samples, [0.025, 0.975], axis=-1).T


def p_value(differences: np.ndarray) -> float:
    """Two-sided: how often the resampled difference between two rankings vanishes or changes sign."""
    against = min(np.count_nonzero(differences <= 1e-12), np.count_nonzero(differences >= -1e-12))
    return min(1.0, 2 * (int(against) + 1) / (len(differences) + 1))


def _batches(samples: int, size: int) -> Iterator[int]:
    batch = max(1, _CELLS_AT_ONCE // size)
    return (min(batch, samples - start) for start in range(0, samples, batch))


def _draw(size: int, samples: int, random: np.random.Generator) -> np.ndarray:
    """How often each item is drawn in each sample: an array of items by samples."""
    drawn = random.integers(size, size=(size, samples)) * samples + np.arange(samples)
    return np.bincount(drawn.ravel(), minlength=size * samples).reshape(size, samples).astype(np.float32)


class _Blocks:
    """Sparse matrices that sum candidates' weights into one ranking's blocks, so that no sample is sorted."""

    def __init__(self, scores: np.ndarray, labels: np.ndarray) -> None:
        keys = sort_keys(scores)
        blocks, of_true = np.unique(keys[labels], return_inverse=True)
        # Slot 2i holds the negatives just above block i, and slot 2i + 1 those tied with it.
        of_false = np.searchsorted(blocks, keys[~labels], "left") + np.searchsorted(blocks, keys[~labels], "right")
        self.order = of_true.tobytes() + of_false.tobytes()
        self.sum_true, self.sum_false = _summing(of_true, len(blocks)), _summing(of_false, 2 * len(blocks) + 1)
        whole = RankedList.of(scores, labels)
        self.map_correction = whole.mean_average_precision() - whole.map_at_expected_ranks()

    def metrics(self, true_weights: np.ndarray, false_weights: np.ndarray) -> np.ndarray:
        true = np.ascontiguousarray((self.sum_true @ true_weights).T, dtype=np.intp)
        slots = np.ascontiguousarray((self.sum_false @ false_weights).T)
        ranking = RankedList(
            true, slots[:, 1::2], np.cumsum(slots, axis=1)[:, :-1:2], len(true_weights), len(false_weights)
        )
        found = {
            "pr_auc": ranking.pr_auc(),
            "map": np.clip(ranking.map_at_expected_ranks() + self.map_correction, 0, 1),
            "roc_auc": ranking.roc_auc(),
        }
        return np.array([found[metric] for metric in METRICS])


def _summing(slots: np.ndarray, count: int) -> csr_array:
    return csr_array((np.ones(len(slots), np.float32), (slots, np.arange(len(slots)))), shape=(count, len(slots)))
