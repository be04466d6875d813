"""The rankers of Ljubešić, Logar and Kosem (2021): support vector regression, with one model for each relation."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.ranking.features import COLUMN, Examples
from colloc_duck.ranking.fitted import Arrays, Numbers

# The kernel matrix grows with the square of this. A relation with more labels is trained on a random sample.
MAX_LABELS = 8000
_BATCH = 2048


def _inputs(examples: Examples, rows: np.ndarray) -> np.ndarray:
    """With vectors, both words' and their sum. Without, the three log frequencies and logDice."""
    slots = [examples.slots_of(side)[rows] for side in SIDES]
    if examples.vectors is not None:
        base, collocate = (examples.vectors[own] for own in slots)
        return np.hstack([base, collocate, base + collocate])
    numbers = examples.numbers[rows]
    log_dice = numbers["log_dice"]
    if COLUMN + "log_dice" in numbers:
        log_dice = numbers[COLUMN + "log_dice"].sinh().fill_null(log_dice)
    marginals = np.log1p(examples.slots["marginal"].to_numpy())
    return np.column_stack([numbers["frequency"], *(marginals[own] for own in slots), log_dice]).astype(np.float32)


def _kernel(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    from sklearn.metrics.pairwise import rbf_kernel

    return rbf_kernel(left, right)  # Its gamma, 1 / features, is SVR's default for standardised inputs.


def _predicted(arrays: Mapping[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    if not len(arrays["support"]):  # All labels were the same.
        return np.full(len(inputs), arrays["intercept"][0])
    kernel = _kernel((inputs - arrays["centre"]) / arrays["spread"], arrays["support"])
    return kernel @ arrays["pulls"] + arrays["intercept"]


@dataclass
class SvmFit:
    examples: Examples
    arrays: Arrays
    settings = "RBF kernel on standardised inputs, C = 1, ε = 0.1"
    calibrated = False

    def scores(self, chosen: np.ndarray) -> np.ndarray:
        """NaN in a relation without labels."""
        scores = np.full(len(chosen), np.nan)
        for relation, rows in self.examples.by_relation().items():
            rows = rows[chosen[rows]]
            for start in range(0, len(rows) if relation in self.arrays else 0, _BATCH):
                batch = rows[start : start + _BATCH]
                scores[batch] = _predicted(self.arrays[relation], _inputs(self.examples, batch))
        return scores[chosen]

    def numbers(self) -> Numbers:
        return Numbers(arrays=self.arrays)


@dataclass
class Svm:
    examples: Examples

    def fit(self, train: np.ndarray, seed: int) -> SvmFit:
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVR

        arrays = {}
        for relation, rows in self.examples.by_relation().items():
            rows = np.sort(np.random.default_rng(seed).permutation(rows[train[rows]])[:MAX_LABELS])
            if not len(rows):
                continue
            scaler = StandardScaler()
            inputs = scaler.fit_transform(_inputs(self.examples, rows))
            machine = SVR(kernel="precomputed").fit(_kernel(inputs, inputs), self.examples.labels[rows].astype(float))
            parts = {"centre": scaler.mean_, "spread": scaler.scale_, "support": inputs[machine.support_]}
            parts |= {"pulls": machine.dual_coef_[0], "intercept": machine.intercept_}
            arrays[relation] = {name: numbers.astype(np.float32) for name, numbers in parts.items()}
        return SvmFit(self.examples, arrays)
