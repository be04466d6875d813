"""How well scores separate collocations from other candidates.

Higher scores rank first, and NaN (no score) ties at the bottom. Every metric is computed from blocks of tied
candidates, so the order of the rows never matters.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

METRICS = ("pr_auc", "map", "roc_auc")


@dataclass(frozen=True)
class RankedList:
    """A list of candidates, as its blocks of ties that hold a positive, best first.

    The arrays' last axis runs over blocks. A first axis, if any, runs over bootstrap samples.
    """

    true: np.ndarray
    false: np.ndarray
    false_above: np.ndarray
    positives: int
    negatives: int

    @classmethod
    def of(cls, scores: np.ndarray, labels: np.ndarray) -> RankedList:
        """Rank candidates of both classes. Labels are booleans."""
        keys = sort_keys(scores)
        blocks, true = np.unique(keys[labels], return_counts=True)
        negatives = np.sort(keys[~labels])
        above, through = np.searchsorted(negatives, blocks, "left"), np.searchsorted(negatives, blocks, "right")
        return cls(true, through - above, above, int(true.sum()), len(negatives))

    def roc_auc(self) -> np.ndarray:
        """The chance that a positive outranks a negative; a tie counts half."""
        lost = (self.true * (self.false_above + self.false / 2)).sum(axis=-1)
        return 1 - lost / (self.positives * self.negatives)

    def pr_auc(self) -> np.ndarray:
        """The area under the precision-recall curve, interpolated as in Davis and Goadrich (2006)."""
        found, depth, step = self._depths((self.true + self.false) / np.maximum(self.true, 1))
        precision = found / depth
        before = (found - 1) / np.maximum(depth - step, 1)
        # At the very top there is no earlier point, and the curve is flat.
        before[..., 0] = np.where(depth[..., 0] - step[..., 0] < 0.5, precision[..., 0], 0)
        return (precision.mean(axis=-1) + before.mean(axis=-1)) / 2

    def mean_average_precision(self) -> float:
        """Mean precision at the positives with recall from 0.1 to 0.9 (Pecina 2010), expected over tie orders."""
        first, last = self._recall_range()
        true, size, true_above = self.true, self.true + self.false, self._true_above()
        above = true_above + self.false_above
        low, high = np.clip(first - 1 - true_above, 0, true), np.clip(last - true_above, 0, true)
        whole = (low == 0) & (high == true)
        total = _whole_blocks(true[whole], size[whole], true_above[whole], above[whole])
        for i in np.flatnonzero(~whole & (low < high)):
            block = int(true[i]), int(size[i]), int(true_above[i]), int(above[i])
            total += _block_start(int(high[i]), *block) - _block_start(int(low[i]), *block)
        return total / (last - first + 1)

    def map_at_expected_ranks(self) -> np.ndarray:
        """MAP with each tied positive at its expected rank: close to the exact value, and quick on many samples."""
        first, last = self._recall_range()
        found, depth, _ = self._depths((self.true + self.false + 1) / (self.true + 1))
        return (found[first - 1 : last] / depth[..., first - 1 : last]).mean(axis=-1)

    def metrics(self) -> dict[str, float]:
        return {"pr_auc": float(self.pr_auc()), "map": self.mean_average_precision(), "roc_auc": float(self.roc_auc())}

    def precision_at(self, depths: np.ndarray) -> np.ndarray:
        """The expected share of positives among the n best, for each n."""
        true_above = self._true_above()
        above = true_above + self.false_above
        ends = np.column_stack([above, above + self.true + self.false])
        found = np.column_stack([true_above, true_above + self.true])
        # The top of the list is a point too, and the only one if there are no positives.
        return np.interp(depths, np.append(0, ends), np.append(0, found)) / depths

    def curve(self, points: int = 100) -> tuple[np.ndarray, np.ndarray]:
        """Recall and interpolated precision, at up to this many evenly spaced positives."""
        found, depth, _ = self._depths((self.true + self.false) / self.true)
        chosen = np.unique(-(-np.arange(1, points + 1) * self.positives // points)) - 1
        return found[chosen] / self.positives, found[chosen] / depth[chosen]

    def _true_above(self) -> np.ndarray:
        return np.cumsum(self.true, axis=-1) - self.true

    def _recall_range(self) -> tuple[int, int]:
        """The first and last positive that MAP counts. A lone positive counts, although its recall is 1."""
        return -(-self.positives // 10), max(1, 9 * self.positives // 10)

    def _depths(self, step: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each positive's number, depth in the list and step, when a block's positives stand `step` apart."""
        shape, counts = (*self.true.shape[:-1], self.positives), self.true.ravel()
        offset = np.repeat(self.false_above + self._true_above() * (1 - step), counts).reshape(shape)
        steps = np.repeat(step, counts).reshape(shape)
        found = np.arange(1.0, self.positives + 1)
        return found, offset + found * steps, steps


def sort_keys(scores: np.ndarray) -> np.ndarray:
    """Keys whose ascending order is the ranking's."""
    return np.where(np.isnan(scores), np.inf, -scores.astype(np.float64, copy=False))


def has_both_classes(labels: np.ndarray) -> bool:
    return bool(labels.any() and not labels.all())


def roc_auc_by_group(scores: np.ndarray, labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """ROC AUC within each of the groups 0, 1, 2 and so on. Each must have both classes."""
    distinct, levels = np.unique(sort_keys(scores), return_inverse=True)
    keys = groups.astype(np.int64) * len(distinct) + levels
    true_keys, false_keys = np.sort(keys[labels]), np.sort(keys[~labels])
    owner = true_keys // len(distinct)
    positives, negatives = np.bincount(owner), np.bincount(groups[~labels])
    above = (np.searchsorted(false_keys, true_keys, "left") + np.searchsorted(false_keys, true_keys, "right")) / 2
    lost = np.bincount(owner, above - (np.cumsum(negatives) - negatives)[owner])
    return 1 - lost / (positives * negatives)


def _whole_blocks(true: np.ndarray, size: np.ndarray, true_above: np.ndarray, above: np.ndarray) -> float:
    """The expected sum of precisions at all the positives of these blocks, in closed form."""
    harmonic = np.concatenate([[0], np.cumsum(1 / np.arange(1, (above + size).max(initial=0) + 1))])
    reciprocals = harmonic[above + size] - harmonic[above]
    rate = (true - 1) / np.maximum(size - 1, 1)
    return float((true / size * (rate * size + (true_above + 1 - rate * (above + 1)) * reciprocals)).sum())


def _block_start(count: int, true: int, size: int, true_above: int, above: int) -> float:
    """The expected sum of precisions at the first `count` positives of one block.

    Place k holds a positive with chance true/size. The positives before it are then hypergeometric, and it counts
    when they are fewer than `count`.
    """
    if count == 0:
        return 0.0
    found = (true_above + 1) * _fewer_than(count, true - 1, size - 1)
    if count > 1:
        found[1:] += np.arange(1, size) * (true - 1) / (size - 1) * _fewer_than(count - 1, true - 2, size - 2)
    return float(true / size * (found / np.arange(above + 1, above + size + 1)).sum())


def _fewer_than(count: int, true: int, size: int) -> np.ndarray:
    """The chance of fewer than `count` positives in 0, 1 ... `size` draws from `size` items with `true` positives."""
    if count > true:
        return np.ones(size + 1)
    log_factorial = gammaln(np.arange(1, size + 2))

    def log_choose(n: np.ndarray | int, k: int) -> np.ndarray:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    places = np.arange(count, size - true + count + 1)  # Where positive number `count` can stand.
    chance = np.zeros(size + 1)
    chance[places] = np.exp(
        log_choose(places - 1, count - 1) + log_choose(size - places, true - count) - log_choose(size, true)
    )
    return 1 - np.cumsum(chance) / chance.sum()
