"""Logistic regression on a design matrix that is never written out, since most of it would repeat for each word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from scipy.optimize import minimize
    from scipy.special import expit

ITERATIONS = 50
# About p (1 - p) for a fitted row. It only scales the search, which then needs a third of the steps.
_TYPICAL_CURVATURE = 0.02


@dataclass
class Linear:
    """Each of `rows` gets the weighted features in its line of `table`, which may be sparse."""

    rows: np.ndarray
    table: Any
    lines: np.ndarray

    def forward(self, weights: np.ndarray) -> np.ndarray:
        return (self.table @ weights)[self.lines]

    def backward(self, errors: np.ndarray) -> np.ndarray:
        return self.table.T @ np.bincount(self.lines, errors, self.table.shape[0]).astype(np.float32)

    def squared(self) -> Linear:
        return Linear(self.rows, self.table * self.table, self.lines)

    def among(self, chosen: np.ndarray) -> Linear:
        own = chosen[self.rows]
        used, lines = np.unique(self.lines[own], return_inverse=True)
        return Linear(self.rows[own], self.table[used], lines)


@dataclass
class Bilinear:
    """Each of `rows` gets left · W · right."""

    rows: np.ndarray
    left: np.ndarray
    right: np.ndarray

    def forward(self, weights: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->i", self.left @ weights.reshape(self.left.shape[1], -1), self.right)

    def backward(self, errors: np.ndarray) -> np.ndarray:
        return (self.left.T @ (self.right * errors[:, None])).ravel()

    def squared(self) -> Bilinear:
        return Bilinear(self.rows, self.left**2, self.right**2)

    def among(self, chosen: np.ndarray) -> Bilinear:
        own = chosen[self.rows]
        return Bilinear(self.rows[own], self.left[own], self.right[own])


# A linear map from some weights to the log odds of some rows (`forward`), with its transpose (`backward`).
Term = Linear | Bilinear


def log_odds(terms: Sequence[Term], weights: Sequence[np.ndarray], count: int) -> np.ndarray:
    total = np.zeros(count)
    for term, own in zip(terms, weights, strict=True):
        total[term.rows] += term.forward(own)
    return total


def log_loss(odds: np.ndarray, labels: np.ndarray) -> float:
    return float((np.logaddexp(0, odds) - labels * odds).sum())


def solve(
    terms: Sequence[Term],
    variances: Sequence[float],
    labels: np.ndarray,
    train: np.ndarray,
    offset: float | np.ndarray,
    iterations: int = ITERATIONS,
) -> list[np.ndarray]:
    """The likeliest weights of each term, given the labels where `train` is true and normal priors."""
    terms, known = [term.among(train) for term in terms], labels[train].astype(float)
    squares = [term.squared().backward(np.ones(len(term.rows), np.float32)) for term in terms]
    sizes = [len(each) for each in squares]
    curvatures = _TYPICAL_CURVATURE * np.concatenate(squares)
    # A feature that no training row has keeps the weight 0, so the search leaves it out.
    free = np.flatnonzero(curvatures)
    precisions = np.repeat(1 / np.array(variances), sizes)[free]
    steps = (precisions + curvatures[free]) ** -0.5

    def by_term(weights: np.ndarray) -> list[np.ndarray]:
        every = np.zeros(len(curvatures), np.float32)
        every[free] = weights
        return np.split(every, np.cumsum(sizes)[:-1])

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point * steps
        odds = (offset + log_odds(terms, by_term(weights), len(labels)))[train]
        errors = np.zeros(len(labels), np.float32)
        errors[train] = expit(odds) - known
        pull = precisions * weights
        slopes = pull + np.concatenate([term.backward(errors[term.rows]) for term in terms])[free]
        return log_loss(odds, known) + pull @ weights / 2, slopes * steps

    if not len(free):
        return by_term(steps)
    options = {"maxiter": iterations, "maxcor": 6, "ftol": 1e-5}
    return by_term(minimize(objective, np.zeros(len(free)), jac=True, method="L-BFGS-B", options=options).x * steps)
