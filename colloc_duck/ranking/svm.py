"""The rankers of Ljubešić, Logar and Kosem (2021): support vector regression, with one model for each relation."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.lazy import lazy_imports
from colloc_duck.ranking.features import COLUMN, Features, by_relation
from colloc_duck.ranking.models import Arrays, Numbers
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from sklearn.metrics.pairwise import rbf_kernel
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVR

# The kernel matrix grows with the square of this. A relation with more labels is trained on a random sample.
MAX_LABELS = 8000
_BATCH = 2048


def _inputs(features: Features, rows: np.ndarray) -> np.ndarray:
    """With vectors, both words' and their sum. Without, the three log frequencies and logDice."""
    slots = [features.slots[side][rows] for side in SIDES]
    if features.vectors is not None:
        base, collocate = (features.vectors[own] for own in slots)
        return np.hstack([base, collocate, base + collocate])
    frequency, log_dice = features.numbers["frequency"][rows], features.numbers["log_dice"][rows]
    if (listed := features.numbers.get(COLUMN + "log_dice")) is not None:
        log_dice = np.where(np.isnan(listed[rows]), log_dice, np.sinh(listed[rows]))
    marginals = np.log1p(features.words["marginal"].to_numpy())
    return np.column_stack([frequency, *(marginals[own] for own in slots), log_dice]).astype(np.float32)


def _predicted(arrays: Mapping[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    if not len(arrays["support"]):  # All labels were the same.
        return np.full(len(inputs), arrays["intercept"][0])
    # The kernel's gamma, 1 / features, is SVR's default for standardised inputs.
    kernel = rbf_kernel((inputs - arrays["centre"]) / arrays["spread"], arrays["support"])
    return kernel @ arrays["pulls"] + arrays["intercept"]


@dataclass
class SvmFit:
    features: Features
    arrays: Arrays
    settings = "RBF kernel on standardised inputs, C = 1, ε = 0.1"
    calibrated = False

    def scores(self, chosen: np.ndarray) -> np.ndarray:
        """NaN in a relation without labels."""
        scores = np.full(len(chosen), np.nan)
        for relation, rows in by_relation(self.features.rows).items():
            rows = rows[chosen[rows]]
            for start in range(0, len(rows) if relation in self.arrays else 0, _BATCH):
                batch = rows[start : start + _BATCH]
                scores[batch] = _predicted(self.arrays[relation], _inputs(self.features, batch))
        return scores[chosen]

    def numbers(self, session: Session) -> Numbers:
        return Numbers(arrays=self.arrays)


@dataclass
class Svm:
    features: Features

    def fit(self, train: np.ndarray, seed: int) -> SvmFit:
        arrays = {}
        for relation, rows in by_relation(self.features.rows).items():
            rows = np.sort(np.random.default_rng(seed).permutation(rows[train[rows]])[:MAX_LABELS])
            if not len(rows):
                continue
            scaler = StandardScaler()
            inputs = scaler.fit_transform(_inputs(self.features, rows))
            labels = self.features.labels[rows].astype(float)
            machine = SVR(kernel="precomputed").fit(rbf_kernel(inputs, inputs), labels)
            parts = {"centre": scaler.mean_, "spread": scaler.scale_, "support": inputs[machine.support_]}
            parts |= {"pulls": machine.dual_coef_[0], "intercept": machine.intercept_}
            arrays[relation] = {name: numbers.astype(np.float32) for name, numbers in parts.items()}
        return SvmFit(self.features, arrays)
