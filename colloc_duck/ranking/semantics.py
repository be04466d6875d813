"""What word vectors add to the learned ranker: a smooth function of each word, and a low-rank one of both."""

from collections.abc import Mapping, Sequence

import numpy as np

from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.ranking.regression import Bilinear, Linear, Term

# Stands for all relations that have labels. They share one set of terms, besides each having its own.
SHARED = ""
LANDMARKS = 600
SHARPNESS = 2.5
INTERACTION_RANK = 64
SIMILARITY_RANK = 16
# Prior variances, in the order of `Semantics.terms`: the base's vector, the collocate's, both, their similarity.
VARIANCES = (1.5, 3.0, 4.0, 1.0)


def directions(vectors: np.ndarray, centre: np.ndarray | np.floating) -> np.ndarray:
    """Unit vectors from the centre. A word without a vector stays at the centre."""
    moved = (vectors - centre) * vectors.any(1, keepdims=True)
    return moved / np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), 1e-12)


def closeness(units: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """The Gaussian kernel, on the unit sphere."""
    return np.exp(SHARPNESS * (units @ landmarks.T - 1))


def word_terms(arrays: Mapping[str, np.ndarray], side: str, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's weight and factors, from what `Semantics.arrays` stored for a relation."""
    # A product's last bits depend on the other words in its batch. Rounding from doubles loses those bits.
    units = directions(vectors.astype(float), arrays[f"{side}_centre"])
    weights = units @ arrays[f"{side}_slope"] + closeness(units, arrays[f"{side}_landmarks"]) @ arrays[f"{side}_pulls"]
    return weights.astype(np.float32), (units @ arrays[f"{side}_factors"]).astype(np.float32)


def _principal_axes(units: np.ndarray, count: int) -> np.ndarray:
    return np.linalg.eigh(units.T @ units)[1][:, ::-1][:, :count].copy()


class _Side:
    """The words on one side of a relation. The commonest are the landmarks of a Nyström approximation."""

    def __init__(self, vectors: np.ndarray, slots: np.ndarray) -> None:
        distinct, self.lines, counts = np.unique(slots, return_inverse=True, return_counts=True)
        own = vectors[distinct]
        self.centre = own.sum(0) / np.float32(max(own.any(1).sum(), 1))
        units = directions(own, self.centre)
        self.landmarks = units[np.argsort(-counts, kind="stable")[:LANDMARKS]]
        self.landmarks = self.landmarks[self.landmarks.any(1)]
        values, axes = np.linalg.eigh(closeness(self.landmarks, self.landmarks))
        self.whitening = axes[:, values > 1e-3] / np.sqrt(values[values > 1e-3])
        self.table = np.hstack([units, closeness(units, self.landmarks) @ self.whitening])
        self.units = units[self.lines]
        self.axes = _principal_axes(self.units, INTERACTION_RANK)


class Semantics:
    """The vector terms of one relation, given its rows and their slots on each side."""

    def __init__(self, vectors: np.ndarray, slots: Sequence[np.ndarray], rows: np.ndarray) -> None:
        self.sides = base, collocate = [_Side(vectors, own) for own in slots]
        self.common = _principal_axes(np.vstack([base.units, collocate.units]), SIMILARITY_RANK)
        similarity = ((base.units @ self.common) * (collocate.units @ self.common)).sum(1, keepdims=True)
        self.terms: list[Term] = [
            *(Linear(rows, side.table, side.lines) for side in self.sides),
            Bilinear(rows, base.units @ base.axes, collocate.units @ collocate.axes),
            Linear(rows, similarity, np.arange(len(rows))),
        ]

    def arrays(self, weights: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
        """The weights of `terms`, in the form that `word_terms` applies to any word."""
        base, collocate = self.sides
        interaction = weights[2].reshape(base.axes.shape[1], -1)
        arrays = {
            "base_factors": np.hstack([base.axes @ interaction, self.common * weights[3]]),
            "collocate_factors": np.hstack([collocate.axes, self.common]),
        }
        for name, side, own in zip(SIDES, self.sides, weights, strict=False):
            slope, bends = np.split(own, [len(side.centre)])
            pulls = side.whitening @ bends
            parts = {"centre": side.centre, "slope": slope, "landmarks": side.landmarks, "pulls": pulls}
            arrays |= {f"{name}_{part}": numbers for part, numbers in parts.items()}
        return arrays
