"""The default ranker: logistic regression on counts, words, ratings and vectors, which SQL can apply to any pair."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import array_of, table_of, table_of_rows
from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.evaluation.rows import with_numbers
from colloc_duck.lazy import lazy_imports
from colloc_duck.ranking import semantics
from colloc_duck.ranking.features import CLASS_RATING, COLUMN, Features, by_relation
from colloc_duck.ranking.folds import bases, headword_folds
from colloc_duck.ranking.models import Numbers
from colloc_duck.ranking.regression import Linear, Term, log_loss, log_odds, solve
from colloc_duck.ranking.vectors import vector_column
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from scipy.sparse import csc_array
    from scipy.special import expit

# The prior variance of each weight in a family. Every relation has its own weights for all of them.
GENERAL = {"association": 0.02, "list": 0.15, "counts": 0.008, "shape": 1.0, "language": 0.5, "relation": 1.0}
GENERAL |= {"lexicon": 0.03, "meaning": 0.15}
LEXICAL = {"lemma": 0.7, "spelling": 2.0, "ending": 0.3, "partners": 2.0}
# A collocate says more than a base, which is chosen freely (Mel'čuk 1995).
BASE_SHARE = 0.7
MIN_ROWS_FOR_VECTORS = 30
INNER_FOLDS = 3
INNER_ITERATIONS = 20
MIN_TO_CALIBRATE = 10  # of each class
_PRIORS = {"side": pa.string(), "family": pa.string(), "variance": pa.float64(), "is_lexical": pa.bool_()}
# The side of each term whose weights have names, and whether they are lexical.
_NAMED_TERMS = [("base", False), ("base", True), ("collocate", False), ("collocate", True), ("pair", False)]


@dataclass(frozen=True)
class Setting:
    """How far to trust the words, and their vectors: factors on the prior variances."""

    words: float
    vectors: float = 0


WITHOUT_VECTORS = (Setting(1), Setting(0.35), Setting(2.5))
WITH_VECTORS = (Setting(0.5, 1), Setting(0.5, 0.25), Setting(1.25, 2.5))


def _family(number: str) -> str:
    return "list" if number.startswith(COLUMN) else "lexicon" if number == CLASS_RATING else "association"


def _design(session: Session, features: Features) -> pa.Table:
    """The named weights, each with the `lines` that it applies to and its `amounts` there."""
    priors = [
        (side, family, variance * (BASE_SHARE if side == "base" and family in LEXICAL else 1), family in LEXICAL)
        for side in (*SIDES, "pair")
        for family, variance in (GENERAL | LEXICAL).items()
    ]
    return session.table(
        "ranking/design.sql",
        slot_words=features.words,
        word_features=features.word_features,
        pair_rows=with_numbers(features.rows.select(["relation"])),
        pair_numbers=table_of(
            feature=list(features.numbers),
            family=[_family(name) for name in features.numbers],
            position=range(len(features.numbers)),
            amounts=vector_column(np.array(list(features.numbers.values()))),
        ),
        priors=table_of_rows(priors, _PRIORS),
    )


def _linear(weights: pa.Table, lines: np.ndarray, height: int) -> Linear:
    """Some rows of the design as a sparse term."""
    places, amounts = weights["lines"].combine_chunks(), weights["amounts"].combine_chunks()
    columns = (amounts.flatten().to_numpy(), places.flatten().to_numpy(), places.offsets.to_numpy())
    table = csc_array(columns, (height, len(weights))).tocsr()
    table.sum_duplicates()
    return Linear(np.arange(len(lines)), table, lines)


class Learned:
    """The design of the regression. It depends on no label, so every fold can use the same one."""

    def __init__(self, session: Session, features: Features, relations: Sequence[str]) -> None:
        self.features = features
        design, rows = _design(session, features), np.arange(len(features.rows))
        self.named = [
            design.filter((pc.field("side") == side) & (pc.field("is_lexical") == lexical))
            for side, lexical in _NAMED_TERMS
        ]
        lines = {side: (slots, len(features.words)) for side, slots in features.slots.items()}
        lines["pair"] = rows, len(rows)
        groups = by_relation(features.rows)
        if len(relations) > 1:
            groups[semantics.SHARED] = np.sort(np.concatenate([groups[relation] for relation in relations]))
        self.semantics = {
            relation: semantics.Semantics(features.vectors, [features.slots[side][own] for side in SIDES], own)
            for relation, own in groups.items()
            if features.vectors is not None and len(own) >= MIN_ROWS_FOR_VECTORS
        }
        self.terms: list[Term] = [
            _linear(weights, *lines[side]) for weights, (side, _) in zip(self.named, _NAMED_TERMS, strict=True)
        ]
        self.terms += [term for each in self.semantics.values() for term in each.terms]

    def fit(self, train: np.ndarray, seed: int) -> LearnedFit:
        """Choose a setting and a calibration in folds within `train`, then learn from all of it."""
        labels, settings = self.features.labels, WITH_VECTORS if self.semantics else WITHOUT_VECTORS
        folds = list(headword_folds(self.features.rows, bases(train), seed, INNER_FOLDS))
        if len(folds) < INNER_FOLDS or np.bincount(labels[train], minlength=2).min() < MIN_TO_CALIBRATE:
            return self._solved(settings[0], train)
        trials = []
        for setting in settings:
            odds = np.zeros(len(labels))
            for fold in folds:
                held = fold.tested[:, 0]
                odds[held] = self._solved(setting, train & fold.apart, INNER_ITERATIONS).log_odds()[held]
            slope, shift = _calibration(odds[train], labels[train])
            trials.append((log_loss(slope * odds[train] + shift, labels[train]), setting, slope, shift))
        _, setting, slope, shift = min(trials, key=lambda trial: trial[0])
        fit = self._solved(setting, train)
        return LearnedFit(self, setting, [slope * own for own in fit.weights], slope * fit.offset + shift, True)

    def _solved(self, setting: Setting, train: np.ndarray, *iterations: int) -> LearnedFit:
        labels = self.features.labels
        negatives, positives = np.bincount(labels[train], minlength=2) + 0.5
        offset = float(np.log(positives / negatives))
        variances = [setting.words if lexical else 1 for _, lexical in _NAMED_TERMS]
        variances += [setting.vectors * variance for variance in semantics.VARIANCES] * len(self.semantics)
        return LearnedFit(self, setting, solve(self.terms, variances, labels, train, offset, *iterations), offset)


def _calibration(odds: np.ndarray, labels: np.ndarray) -> tuple[float, float]:
    """The slope and shift that make log odds true (Platt 1999). The slope stays positive, to keep the order."""
    rows, centred = np.arange(len(odds)), odds - odds.mean()

    def change(*columns: np.ndarray, start: np.ndarray) -> np.ndarray:
        term = Linear(rows, np.column_stack(columns).astype(np.float32), rows)
        return solve([term], [0.25], labels, np.ones(len(odds), bool), start)[0]

    slope = max(1 + float(change(centred, np.ones(len(odds)), start=odds)[0]), 0.1)
    level = odds.mean() + float(change(np.ones(len(odds)), start=slope * centred + odds.mean())[0])
    return slope, float(level - slope * odds.mean())


@dataclass
class LearnedFit:
    design: Learned
    setting: Setting
    weights: list[np.ndarray]
    offset: float
    calibrated: bool = False

    @property
    def settings(self) -> str:
        return f"words ×{self.setting.words:g}" + f", vectors ×{self.setting.vectors:g}" * bool(self.setting.vectors)

    def log_odds(self) -> np.ndarray:
        return self.offset + log_odds(self.design.terms, self.weights, len(self.design.features.rows))

    def scores(self, chosen: np.ndarray) -> np.ndarray:
        return expit(self.log_odds()[chosen])

    def numbers(self, session: Session) -> Numbers:
        named = self.design.named
        fitted = pa.concat_tables(named).append_column("weight", array_of(np.concatenate(self.weights[: len(named)])))
        weights = session.table("ranking/named_weights.sql", fitted=fitted, offset=self.offset)
        size = len(semantics.VARIANCES)
        arrays = {
            relation: each.arrays(self.weights[len(named) + size * index :][:size])
            for index, (relation, each) in enumerate(self.design.semantics.items())
        }
        return Numbers(weights, arrays)
