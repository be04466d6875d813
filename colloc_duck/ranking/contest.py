"""The rankers and stored models of an evaluation. None scores a candidate whose label it has learned."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.results import GoldScores, Protocol
from colloc_duck.evaluation.verdict import abridged
from colloc_duck.ranking.collocability import rate_candidates
from colloc_duck.ranking.features import by_relation
from colloc_duck.ranking.kinds import Kind
from colloc_duck.ranking.models import KINDS, Model, kind_in, models, named_model
from colloc_duck.ranking.scoring import score_candidates
from colloc_duck.ranking.trained import trained_labels, trained_on
from colloc_duck.ranking.training import TooFewLabels
from colloc_duck.ranking.validation import Trial, trial_of
from colloc_duck.ranking.vectors import embedding_in
from colloc_duck.warehouse.rankings import COLLOCABILITY, is_collocability
from colloc_duck.warehouse.session import Session


def ranker_scores(
    session: Session, golds: list[GoldCandidates], names: Sequence[str], train: list[GoldCandidates], protocol: Protocol
) -> tuple[list[GoldCandidates], dict[str, GoldScores], list[tuple[str, int, GoldScores]]]:
    """The candidates that all these rankers can be judged on, their scores, and the points of their learning curves."""
    scores, curves = {}, []
    kept = [np.ones(len(gold.rows), bool) for gold in golds]
    for name in names:
        if model := named_model(session, name):
            scores[name], fair = _model_scores(session, model, golds, protocol)
            kept = [before & own for before, own in zip(kept, fair, strict=True)]
        elif is_collocability(session, name):
            scores[COLLOCABILITY.name] = [_collocability(session, gold, protocol) for gold in golds]
        elif kind_in(name):
            trial = trial_of(session, golds, name, protocol.per_headword, protocol.seed, train)
            scores[name] = trial.scores()
            if protocol.learning_curve:
                curves += [(name, *point) for point in trial.learning_curve()]
        else:
            raise unknown("ranker", name, [*KINDS, COLLOCABILITY.name, *models(session)])
    for gold, own in zip(golds, kept, strict=True):
        if not own.any():
            raise CollocError(
                f"Every candidate of {gold.gold} was used in training {' or '.join(names)}. "
                "Evaluate one model at a time, or on another gold."
            )

    def cut(arrays: GoldScores) -> GoldScores:
        return [values[own] for values, own in zip(arrays, kept, strict=True)]

    return (
        [gold.keeping(own) for gold, own in zip(golds, kept, strict=True)],
        {name: cut(arrays) for name, arrays in scores.items()},
        [(name, labels, cut(arrays)) for name, labels, arrays in curves],
    )


def _collocability(session: Session, gold: GoldCandidates, protocol: Protocol) -> np.ndarray:
    rated, notices = rate_candidates(session, gold)
    gold.note(*notices)
    scores = rated["score"].to_numpy()
    return np.column_stack([scores, scores]) if protocol.per_headword else scores


def _model_scores(
    session: Session, model: Model, golds: list[GoldCandidates], protocol: Protocol
) -> tuple[GoldScores, GoldScores]:
    """A stored model's scores, and which of them are fair.

    Where it was trained on so much of a relation that the rest would say little, it is trained again in folds.
    """
    scores = []
    for gold in golds:
        own, notices = score_candidates(session, model, gold)
        scores.append(np.column_stack([own, own]) if protocol.per_headword else own)
        gold.note(*notices)
    records = [trained_labels(session, model, gold) for gold in golds]
    lessons = [(gold, record["label"]) for gold, record in zip(golds, records, strict=True)]
    spent = [record["is_spent"].to_numpy() for record in records]
    again = None
    if any(own.any() for own in spent):
        kind = Kind(model.kind, embedding_in(session, model.space))
        with suppress(TooFewLabels):
            again = Trial(session, golds, model.name, kind, protocol.per_headword, protocol.seed, lessons).scores()
    fair, subject = [], trained_on(session, model.name)
    for index, (gold, labels) in enumerate(lessons):
        known, redone = labels.is_valid().to_numpy(), spent[index] & bool(again)
        if again and redone.any():
            scores[index][redone] = again[index][redone]
            gold.note(
                f"{subject} {_share(gold, known & redone)}, so its figures there are cross-validated: it was trained "
                "again in folds, on its labels for the candidates of this evaluation."
            )
        if (left_out := known & ~redone).any():
            gold.note(f"{subject} {_share(gold, left_out)}, which every ranking's figures leave out.")
        fair.append(~left_out)
    return scores, fair


def _share(gold: GoldCandidates, chosen: np.ndarray) -> str:
    sizes = {name: len(places) for name, places in by_relation(gold.rows).items() if chosen[places].any()}
    return f"{chosen.sum():,} of the {counted(sum(sizes.values()), 'candidate')} in {abridged(list(sizes))}"
