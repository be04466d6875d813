"""The rankers and stored models of an evaluation. None scores a candidate whose label it has learned."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.verdict import abridged
from colloc_duck.ranking import validation
from colloc_duck.ranking.features import places_by
from colloc_duck.ranking.kinds import Kind
from colloc_duck.ranking.models import KINDS, Model, models
from colloc_duck.ranking.scoring import score_candidates
from colloc_duck.ranking.trained import trained_labels, trained_on
from colloc_duck.ranking.training import TooFewLabels
from colloc_duck.ranking.vectors import embedding_in
from colloc_duck.warehouse.session import Session

Arrays = list[np.ndarray]
"""One array for each gold."""


def ranker_scores(
    session: Session,
    golds: list[GoldCandidates],
    names: Sequence[str],
    train: list[GoldCandidates],
    *,
    per_headword: bool,
    seed: int,
    learning_curve: bool,
) -> tuple[list[GoldCandidates], dict[str, Arrays], list[tuple[str, int, Arrays]]]:
    """The candidates that all these rankers can be judged on, their scores, and the points of their learning curves."""
    scores, curves = {}, []
    kept = [np.ones(len(gold.rows), bool) for gold in golds]
    for name in names:
        if model := _stored(session, name):
            scores[name], fair = _model_scores(session, model, golds, per_headword, seed)
            kept = [before & own for before, own in zip(kept, fair, strict=True)]
            continue
        arguments = (session, golds, name)
        scores[name] = validation.out_of_fold_scores(*arguments, per_headword=per_headword, seed=seed, train=train)
        if learning_curve:
            points = validation.learning_curve(*arguments, per_headword=per_headword, seed=seed, train=train)
            curves += [(name, *point) for point in points]
    for gold, own in zip(golds, kept, strict=True):
        if not own.any():
            raise CollocError(
                f"Every candidate of {gold.gold} was used in training {' or '.join(names)}. "
                "Evaluate one model at a time, or on another gold."
            )

    def cut(arrays: Arrays) -> Arrays:
        return [values[own] for values, own in zip(arrays, kept, strict=True)]

    return (
        [gold.keeping(own) for gold, own in zip(golds, kept, strict=True)],
        {name: cut(arrays) for name, arrays in scores.items()},
        [(name, labels, cut(arrays)) for name, labels, arrays in curves],
    )


def _stored(session: Session, name: str) -> Model | None:
    known = models(session)
    model = {each.lower(): model for each, model in known.items()}.get(name.lower())
    if model is None and name.lower().replace("-", "_").partition(":")[0] not in KINDS:
        raise unknown("ranker", name, [*KINDS, *known])
    return model


def _model_scores(
    session: Session, model: Model, golds: list[GoldCandidates], per_headword: bool, seed: int
) -> tuple[Arrays, Arrays]:
    """A stored model's scores, and which of them are fair.

    Where it was trained on so much of a relation that the rest would say little, it is trained again in folds.
    """
    scores = []
    for gold in golds:
        own, notices = score_candidates(session, model, gold)
        scores.append(np.column_stack([own, own]) if per_headword else own)
        gold.note(*notices)
    records = [trained_labels(session, model, gold) for gold in golds]
    lessons = [(gold, record["label"]) for gold, record in zip(golds, records, strict=True)]
    spent = [record["is_spent"].to_numpy() for record in records]
    again = None
    if any(own.any() for own in spent):
        kind = Kind(model.kind, embedding_in(session, model.space))
        with suppress(TooFewLabels):
            again = validation.Trial(session, golds, model.name, kind, per_headword, seed, lessons).scores()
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
    sizes = {name: len(places) for (name,), places in places_by(gold.rows, "relation").items() if chosen[places].any()}
    return f"{chosen.sum():,} of the {counted(sum(sizes.values()), 'candidate')} in {abridged(sorted(sizes))}"
