"""Applies a stored model to a list of candidates."""

import numpy as np

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.lazy import lazy_imports
from colloc_duck.ranking.features import COLUMN, by_relation, describe, in_slots, own_numbers, relations_of
from colloc_duck.ranking.models import LEARNED, SVM_EMB, Model, stored_arrays
from colloc_duck.ranking.svm import SvmFit
from colloc_duck.ranking.vectors import embedding_in
from colloc_duck.ranking.word_weights import weigh_vectors
from colloc_duck.voice import command
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from scipy.special import expit


def score_candidates(session: Session, model: Model, candidates: GoldCandidates) -> tuple[np.ndarray, list[str]]:
    """Each candidate's score, and notices."""
    embedding = embedding_in(session, model.space)
    if model.kind == SVM_EMB and embedding is None:
        raise CollocError(missing_vectors(model))
    relations, columns = relations_of([candidates]), list(own_numbers(candidates))
    notices = caveats(session, model, relations, bool(candidates.references), columns)
    features = describe(session, [candidates], model.relations, embedding, word_features=False)
    notices += features.vector_notice(embedding)
    if model.kind != LEARNED:
        return SvmFit(features, stored_arrays(session, model)).scores(np.ones(len(features.rows), bool)), notices
    odds = _own_evidence(session, model, candidates)
    for places, counts in in_slots(session, candidates, model.relations):
        weigh_vectors(session, model)
        odds[places] += session.table("ranking/score_listed.sql", model=model.name, **vars(counts))[0].to_numpy()
    return expit(odds), notices


def caveats(session: Session, model: Model, relations: list[str], from_corpus: bool, columns: list[str]) -> list[str]:
    """The ways in which some pairs differ from those that the model was trained on."""
    notices = []
    if strangers := sorted(set(relations) - set(model.relations)):
        named = ", ".join(strangers[:5]) + f" and {len(strangers) - 5} more" * (len(strangers) > 5)
        outcome = (
            "are scored from their counts and the words' shapes alone" if model.kind == LEARNED else "get no score"
        )
        notices.append(f"{model.name} has no labels for {named}. Those pairs {outcome}.")
    if model.space and embedding_in(session, model.space) is None:
        notices.append(f"{missing_vectors(model)} Until then it ranks worse, and its scores are not probabilities.")
    if from_corpus != model.from_corpus and model.kind != SVM_EMB:
        sources = ["the list itself", "a corpus"]
        notices.append(
            f"{model.name} was trained with counts from {sources[model.from_corpus]}, but these come from "
            f"{sources[from_corpus]}. Read its scores as an order, not as probabilities."
        )
    if lacking := sorted({feature for feature, *_ in _column_weights(session, model)} - set(columns)):
        names = ", ".join(name.removeprefix(COLUMN) for name in lacking)
        notices.append(f"{model.name} was trained with the columns {names}, which count as average here.")
    return notices


def missing_vectors(model: Model) -> str:
    return f"{model.name} needs the vectors of {model.vector_source}. Store them with: {command('embed')}."


def _column_weights(session: Session, model: Model) -> list[tuple[str, str, float, float]]:
    query = "select feature, relation, centre, weight from coded.model_weights where model = $name and family = 'list'"
    return sorted(session.rows(query, name=model.name))


def _own_evidence(session: Session, model: Model, candidates: GoldCandidates) -> np.ndarray:
    """What the list's own numeric columns add to the log odds."""
    odds, numbers = np.zeros(len(candidates.rows)), own_numbers(candidates)
    weights = _column_weights(session, model)
    for name, places in by_relation(candidates.rows).items():
        for feature, relation, centre, weight in weights:
            if feature in numbers and relation == (name if name in model.relations else ""):
                odds[places] += weight * np.nan_to_num(numbers[feature][places] - centre)
    return odds
