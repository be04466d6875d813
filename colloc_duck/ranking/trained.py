"""Which candidates a model was trained on, whatever has become of its golds. See sql/ranking/_trained.sql."""

from collections.abc import Sequence

import pyarrow as pa

from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.rows import with_numbers
from colloc_duck.ranking.features import rows_of
from colloc_duck.ranking.models import Model
from colloc_duck.voice import option
from colloc_duck.warehouse.rankings import Ranking
from colloc_duck.warehouse.session import Session


def hashed_labels(session: Session, golds: Sequence[GoldCandidates]) -> pa.Table:
    """The `pair` hash and the `label` of each candidate of these golds, in order."""
    return session.table("ranking/pair_hashes.sql", given_pairs=with_numbers(rows_of(golds)))


def trained_labels(session: Session, model: Model, gold: GoldCandidates) -> pa.Table:
    """For each candidate, the `label` that the model was trained on or null, and whether its relation `is_spent`."""
    return session.table("ranking/trained_labels.sql", model=model.name, given_pairs=with_numbers(rows_of([gold])))


def trained_on(session: Session, name: str) -> str:
    """How a sentence about a model's candidates begins."""
    if session.value("select count(*) from coded.model_labels where model = $name", name=name):
        return f"{name} was trained on"
    return f"{name} has no record of its labels until it is trained again, and may have been trained on"


def withhold_trained(session: Session, rankings: Sequence[Ranking]) -> list[str]:
    """Before lists are sent out to be judged, take what any of their models was trained on out of `offered`."""
    notices = []
    for name in (ranking.name for ranking in rankings if ranking.is_model):
        if withheld := session.value("ranking/withhold_trained.sql", model=name):
            reason = f"{trained_on(session, name)} {counted(withheld, 'pair')}"
            if not session.value("select count(*) from offered"):
                raise CollocError(
                    f"{reason}, and no other is left to judge. "
                    f"Check {option('relation')}, {option('min_freq')} and {option('words')}."
                )
            notices.append(f"{reason}, which every ranking's list leaves out.")
    return notices
