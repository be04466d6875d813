"""Trains a model on whole golds."""

from collections.abc import Sequence

import numpy as np

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.metrics import has_both_classes
from colloc_duck.ranking.features import relations_of
from colloc_duck.ranking.kinds import Kind
from colloc_duck.ranking.learned import MIN_TO_CALIBRATE
from colloc_duck.ranking.models import LEARNED, Model, Numbers
from colloc_duck.version import __version__
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session


class TooFewLabels(CollocError):
    """A ranker has nothing to learn from."""


def require_both_classes(golds: Sequence[GoldCandidates]) -> None:
    labels = np.concatenate([gold.labels for gold in golds])
    if not has_both_classes(labels):
        raise TooFewLabels(
            f"{'Every' if labels.any() else 'No'} candidate of {', '.join(gold.gold for gold in golds)} is a "
            "collocation. A ranker learns from the difference, so label some of both kinds."
        )


def train_model(
    session: Session, name: str, golds: Sequence[GoldCandidates], kind: Kind, seed: int
) -> tuple[Model, Numbers, list[str]]:
    """A model, its numbers, and notices."""
    require_both_classes(golds)
    relations = relations_of(golds)
    features, learner = kind.prepare(session, golds, relations)
    fitted = learner.fit(np.ones(len(features.rows), bool), seed)
    unfair = [gold.gold for gold in golds if not gold.fair]
    model = Model(
        name=name,
        kind=kind.name,
        golds=[gold.gold for gold in golds],
        relations=relations,
        labels=len(features.rows),
        positives=int(features.labels.sum()),
        calibrated=fitted.calibrated and not unfair,
        from_corpus=any(gold.references for gold in golds),
        vector_source=kind.embedding.source if kind.embedding else None,
        space=kind.embedding.space if kind.embedding else None,
        settings=fitted.settings,
        program_version=__version__,
    )
    notices = [gold.missing_reference for gold in golds if gold.missing_reference and not gold.columns]
    notices += [notice for gold in golds for notice in kind.count_notice(gold)]
    notices += features.vector_notice(kind.embedding)
    if kind.name == LEARNED and unfair:
        notices.append(
            f"Scores order the pairs but are not probabilities: {unfair[0]} is not known to be all candidates or a "
            f"random sample. If it is, add it again with {option('selection')}."
        )
    elif kind.name == LEARNED and not fitted.calibrated:
        notices.append(f"Scores are not calibrated, which takes {MIN_TO_CALIBRATE} labels of each class and 3 bases.")
    return model, fitted.numbers(session), list(dict.fromkeys(notices))
