"""What training yields."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import pyarrow as pa

from colloc_duck.warehouse.session import Session

WEIGHTS = pa.schema(
    dict.fromkeys(["relation", "side", "family", "feature"], pa.string())
    | dict.fromkeys(["centre", "weight"], pa.float64())
)
Arrays = dict[str, dict[str, np.ndarray]]


@dataclass
class Numbers:
    """All that a model has learned: named weights, and for each relation some named arrays."""

    weights: pa.Table = field(default_factory=WEIGHTS.empty_table)
    arrays: Arrays = field(default_factory=dict)


class Fitted(Protocol):
    """A ranker, trained on some of its candidates."""

    @property
    def settings(self) -> str: ...

    @property
    def calibrated(self) -> bool: ...

    def scores(self, chosen: np.ndarray) -> np.ndarray:
        """The scores of the candidates where `chosen` is true."""

    def numbers(self, session: Session) -> Numbers:
        """What must be stored to score any other pair."""


class Learner(Protocol):
    """A kind of ranker, made from Features."""

    def fit(self, train: np.ndarray, seed: int) -> Fitted:
        """Learn from the labels where `train` is true, and look at no other."""
