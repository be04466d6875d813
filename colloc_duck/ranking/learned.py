"""The default ranker: logistic regression on counts, words and vectors, which SQL can apply to any pair."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import expit

from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.ranking import semantics
from colloc_duck.ranking.features import COLUMN, Examples
from colloc_duck.ranking.fitted import WEIGHTS, Numbers
from colloc_duck.ranking.folds import bases, headword_folds
from colloc_duck.ranking.regression import Linear, Term, log_loss, log_odds, solve

# The prior variance of each weight in a family. Every relation has its own weights for all of them.
GENERAL = {"association": 0.02, "list": 0.15, "counts": 0.008, "shape": 1.0, "language": 0.5, "relation": 1.0}
LEXICAL = {"lemma": 0.7, "spelling": 2.0, "ending": 0.3, "partners": 2.0}
# A collocate says more than a base, which is chosen freely (Mel'čuk 1995).
BASE_SHARE = 0.7
# GENERAL families also have weights that all relations share, which serve for those without labels.
SHARED = ""
MIN_ROWS_FOR_VECTORS = 30
INNER_FOLDS = 3
INNER_ITERATIONS = 20
MIN_TO_CALIBRATE = 10  # of each class


@dataclass(frozen=True)
class Setting:
    """How far to trust the words, and their vectors: factors on the prior variances."""

    words: float
    vectors: float = 0


WITHOUT_VECTORS = (Setting(1), Setting(0.35), Setting(2.5))
WITH_VECTORS = (Setting(0.5, 1), Setting(0.5, 0.25), Setting(1.25, 2.5))


@dataclass
class _Named:
    """A sparse term, and the name of each of its weights."""

    term: Linear
    columns: pl.DataFrame
    """relation, side, family, feature, centre, and the `scale` from the term's weight to the feature's."""
    lexical: bool


def _named(cells: pl.DataFrame, lines: np.ndarray, height: int, lexical: bool) -> _Named:
    """A term from cells with a line, a weight's name, and an amount."""
    if not lexical:
        cells = pl.concat([cells, cells.with_columns(relation=pl.lit(SHARED))])
    name = ["relation", "side", "family", "feature"]
    columns = cells.select(*name, "centre", "scale").unique(name, maintain_order=True).with_row_index("column")
    cells = cells.join(columns.select(*name, "column"), name, maintain_order="left")
    amounts = ((cells["amount"] - cells["centre"]) * cells["scale"]).to_numpy().astype(np.float32)
    table = csr_array((amounts, (cells["line"].to_numpy(), cells["column"].to_numpy())), (height, len(columns)))
    return _Named(Linear(np.arange(len(lines)), table, lines), columns, lexical)


def _word_terms(examples: Examples) -> list[_Named]:
    cells = examples.features.join(examples.slots.with_row_index("slot"), "slot", maintain_order="left")
    cells = cells.with_columns(line="slot", centre=0.0)
    terms = []
    for side in SIDES:
        for families in (GENERAL, LEXICAL):
            share = BASE_SHARE if side == "base" and families is LEXICAL else 1
            own = cells.filter(pl.col("side") == side, pl.col("family").is_in(list(families)))
            own = own.with_columns(scale=(pl.col("family").replace_strict(families) * share).sqrt())
            terms.append(_named(own, examples.slots_of(side), len(examples.slots), families is LEXICAL))
    return terms


def _pair_term(examples: Examples) -> _Named:
    cells = examples.numbers.with_columns(examples.rows["relation"]).with_row_index("line")
    cells = cells.unpivot(index=["line", "relation"], variable_name="feature", value_name="amount").drop_nulls()
    family = pl.when(pl.col("feature").str.starts_with(COLUMN)).then(pl.lit("list")).otherwise(pl.lit("association"))
    spread = pl.col("amount").std(ddof=0).over("feature")
    cells = cells.with_columns(
        side=pl.lit("pair"),
        family=family,
        centre=pl.col("amount").mean().over("feature"),
        scale=pl.when(spread > 1e-9).then(family.replace_strict(GENERAL).sqrt() / spread).otherwise(0),
    )
    return _named(cells, np.arange(len(examples.rows)), len(examples.rows), lexical=False)


class Learned:
    """The design of the regression. It depends on no label, so every fold can use the same one."""

    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.named = [*_word_terms(examples), _pair_term(examples)]
        self.semantics = {
            relation: semantics.Semantics(examples, examples.vectors, rows)
            for relation, rows in examples.by_relation().items()
            if examples.vectors is not None and len(rows) >= MIN_ROWS_FOR_VECTORS
        }
        self.terms: list[Term] = [each.term for each in self.named]
        self.terms += [term for each in self.semantics.values() for term in each.terms]

    def fit(self, train: np.ndarray, seed: int) -> LearnedFit:
        """Choose a setting and a calibration in folds within `train`, then learn from all of it."""
        labels, settings = self.examples.labels, WITH_VECTORS if self.semantics else WITHOUT_VECTORS
        folds = list(headword_folds(self.examples.rows, bases(train), seed, INNER_FOLDS))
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
        labels = self.examples.labels
        negatives, positives = np.bincount(labels[train], minlength=2) + 0.5
        offset = float(np.log(positives / negatives))
        variances = [setting.words if each.lexical else 1 for each in self.named]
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


def _summed(*weights: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(weights).group_by(WEIGHTS.names()[:-1]).sum().sort(WEIGHTS.names())


def _language_neutral(weights: pl.DataFrame) -> pl.DataFrame:
    """Move the languages' mean weight into the intercept, so that any other language counts as average."""
    means = weights.filter(family="language").with_columns(pl.col("weight").mean().over("relation"))
    intercepts = means.unique("relation").with_columns(family=pl.lit("relation"), feature=pl.lit("intercept"))
    return _summed(weights, means.with_columns(-pl.col("weight")), intercepts)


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
        return self.offset + log_odds(self.design.terms, self.weights, len(self.design.examples.rows))

    def scores(self, chosen: np.ndarray) -> np.ndarray:
        return expit(self.log_odds()[chosen])

    def numbers(self) -> Numbers:
        named = self.design.named
        parts = [
            each.columns.with_columns(weight=pl.col("scale") * pl.Series(own)).select(WEIGHTS.names())
            for each, own in zip(named, self.weights, strict=False)
        ]
        intercept = pl.DataFrame([(SHARED, "base", "relation", "intercept", 0, self.offset)], WEIGHTS, orient="row")
        weights = pl.concat([*parts, intercept])
        shared = weights.filter(pl.col("relation") == SHARED).drop("relation")
        spread = weights.filter(pl.col("relation") != SHARED).select("relation").unique().join(shared, how="cross")
        weights = _language_neutral(_summed(weights, spread))
        size = len(semantics.VARIANCES)
        arrays = {
            relation: each.arrays(self.weights[len(named) + size * index :][:size])
            for index, (relation, each) in enumerate(self.design.semantics.items())
        }
        return Numbers(weights, arrays)
