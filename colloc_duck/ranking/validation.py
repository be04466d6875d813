"""Scores for a gold's candidates from rankers that never saw their headwords."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.headwords import MIN_CANDIDATES
from colloc_duck.output.progress import progress
from colloc_duck.ranking.features import numbered, relations_of
from colloc_duck.ranking.folds import FOLDS, Fold, bases, headword_folds
from colloc_duck.ranking.kinds import Kind, find_kind
from colloc_duck.ranking.trained import hashed_labels
from colloc_duck.ranking.training import TooFewLabels, require_both_classes
from colloc_duck.warehouse.session import Session

CURVE_SIZES = [step * 10**power for power in range(1, 6) for step in (5, 10, 20)]


def out_of_fold_scores(
    session: Session,
    golds: list[GoldCandidates],
    kind: str,
    *,
    per_headword: bool,
    seed: int,
    train: list[GoldCandidates] | None = None,
    lists_only: bool = False,
) -> list[np.ndarray]:
    """An array for each gold. With `per_headword` it has two columns: for the base as headword, and the collocate.

    `kind` is a kind of ranker, trained on `train` or else on the golds themselves.
    `lists_only` saves the work of scoring candidates that are in no headword's list.
    """
    trial = _trial(session, golds, kind, per_headword, seed, train)
    if lists_only:
        trial.folds = [fold for fold in trial.folds if (fold.tested & trial.heads).any()]
    return trial.scores()


def learning_curve(
    session: Session,
    golds: list[GoldCandidates],
    kind: str,
    *,
    per_headword: bool,
    seed: int,
    train: list[GoldCandidates] | None = None,
) -> Iterator[tuple[int, list[np.ndarray]]]:
    """The same scores from growing random samples of each fold's training labels."""
    trial = _trial(session, golds, kind, per_headword, seed, train)
    sizes = [int((trial.pool & fold.apart).sum()) for fold in trial.folds[:FOLDS]]
    for size in CURVE_SIZES:
        if size < min(sizes) * 0.9:
            yield size, trial.scores(size)
    yield round(np.mean(sizes)), trial.scores()


def _trial(
    session: Session,
    golds: list[GoldCandidates],
    name: str,
    per_headword: bool,
    seed: int,
    train: list[GoldCandidates] | None,
) -> "Trial":
    kind, every = find_kind(session, name), golds + (train or [])
    lessons = [gold.rows["label"] for gold in every]
    if train:
        lessons[: len(golds)] = [pa.nulls(len(labels), pa.bool_()) for labels in lessons[: len(golds)]]
    trial = Trial(session, golds, name, kind, per_headword, seed, list(zip(every, lessons, strict=True)))
    for gold in golds:
        gold.note(*kind.count_notice(gold), *(f"{name}: {notice}" for notice in trial.vector_notices))
    return trial


def listed_headwords(session: Session, gold: GoldCandidates) -> np.ndarray:
    """For each row and side, whether per-headword evaluation has a list for that word."""
    rows = numbered(gold.rows)
    return np.column_stack(
        session.table("ranking/listed_headwords.sql", given_pairs=rows, min_candidates=MIN_CANDIDATES).columns
    )


class Trial:
    """Golds to test and a pool of labels to train on, which may be of the same rows.

    `lessons` has the golds to test and then any others, each with the labels to train on: null for a row without one.
    """

    def __init__(
        self,
        session: Session,
        golds: Sequence[GoldCandidates],
        name: str,
        kind: Kind,
        per_headword: bool,
        seed: int,
        lessons: Sequence[tuple[GoldCandidates, pa.ChunkedArray]],
    ) -> None:
        every = [
            replace(gold, rows=gold.rows.drop_columns("label").append_column("label", own.fill_null(False)))
            for gold, own in lessons
        ]
        taught = [np.array(own.is_valid()) for _, own in lessons]
        teachers = [gold.keeping(own) for gold, own in zip(every, taught, strict=True) if own.any()]
        require_both_classes(teachers)
        features, self.learner = kind.prepare(session, every, relations_of(teachers))
        self.vector_notices = features.vector_notice(kind.embedding)
        self.pool = np.concatenate(taught)
        self.ends = np.cumsum([len(gold.rows) for gold in golds])
        self.name, self.per_headword, self.seed = name, per_headword, seed

        tested = np.arange(len(self.pool)) < self.ends[-1]
        self.heads = heads = np.zeros((len(tested), 2), bool)
        if per_headword:
            heads[tested] = np.vstack([listed_headwords(session, gold) for gold in golds])
        # The rows that no listed base covers still need a score, for the tables that pool all candidates.
        sides = (heads, bases(tested & ~heads[:, 0]))
        # Golds may tag one pair differently, so that it seems to have other headwords.
        pairs = hashed_labels(session, every)["pair"].to_numpy()
        self.folds = [
            Fold(fold.tested, fold.apart & ~np.isin(pairs, pairs[np.any(fold.tested, axis=1)]))
            for each in sides
            for fold in headword_folds(features.rows, each, seed)
        ]
        if not all((self.pool & fold.apart).any() for fold in self.folds):
            raise TooFewLabels(
                f"{name} has no labels to learn from once the test headwords are left out. "
                f"Label candidates of more headwords; {FOLDS} is the least for {FOLDS} folds."
            )

    def scores(self, labels: int | None = None) -> list[np.ndarray]:
        """Out-of-fold scores, after training on at most so many labels."""
        scores = np.full((len(self.pool), 2), np.nan)
        order = np.random.default_rng(self.seed).permutation(len(self.pool))
        last, fitted = self.pool, None
        with progress(f"Cross-validating {self.name}", len(self.folds), " folds") as bar:
            for fold in self.folds:
                train = np.zeros(len(self.pool), bool)
                train[order[(self.pool & fold.apart)[order]][:labels]] = True
                if fitted is None or not np.array_equal(train, last):
                    last, fitted = train, self.learner.fit(train, self.seed)
                chosen = np.any(fold.tested, axis=1)
                scores[chosen] = np.where(fold.tested[chosen], fitted.scores(chosen)[:, None], scores[chosen])
                bar.update(1)
        return np.split(scores if self.per_headword else scores[:, 0], self.ends)[:-1]
