"""Scores for a gold's candidates from rankers that never saw their headwords."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.headwords import listed_headwords
from colloc_duck.evaluation.rows import with_columns
from colloc_duck.output.progress import progress
from colloc_duck.ranking.features import relations_of
from colloc_duck.ranking.folds import FOLDS, Fold, bases, headword_folds
from colloc_duck.ranking.kinds import Kind, find_kind
from colloc_duck.ranking.trained import hashed_labels
from colloc_duck.ranking.training import TooFewLabels, require_both_classes
from colloc_duck.warehouse.session import Session

CURVE_SIZES = [step * 10**power for power in range(1, 6) for step in (5, 10, 20)]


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
        every = [replace(gold, rows=with_columns(gold.rows, label=own.fill_null(False))) for gold, own in lessons]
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
            heads[tested] = np.vstack([listed_headwords(gold.rows) for gold in golds])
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
        """Each gold's out-of-fold scores, from at most so many labels. Per headword, each side has a column."""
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

    def learning_curve(self) -> Iterator[tuple[int, list[np.ndarray]]]:
        """The same scores from growing random samples of each fold's training labels."""
        sizes = [int((self.pool & fold.apart).sum()) for fold in self.folds[:FOLDS]]
        for size in CURVE_SIZES:
            if size < min(sizes) * 0.9:
                yield size, self.scores(size)
        yield round(np.mean(sizes)), self.scores()


def trial_of(
    session: Session,
    golds: Sequence[GoldCandidates],
    name: str,
    per_headword: bool,
    seed: int,
    train: Sequence[GoldCandidates] = (),
) -> Trial:
    """The trial of a kind of ranker, which learns from `train` or else from the golds themselves."""
    kind = find_kind(session, name)
    lessons = [(gold, pa.nulls(len(gold.rows), pa.bool_()) if train else gold.rows["label"]) for gold in golds]
    lessons += [(gold, gold.rows["label"]) for gold in train]
    trial = Trial(session, golds, name, kind, per_headword, seed, lessons)
    for gold in golds:
        gold.note(*kind.count_notice(gold), *(f"{name}: {notice}" for notice in trial.vector_notices))
    return trial
