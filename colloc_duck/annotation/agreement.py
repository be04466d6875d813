"""How far annotators agree beyond chance (Artstein and Poesio 2008).

`votes` has a row for each candidate and a column for each annotator, with a label's number or MISSING.
A coefficient that is undefined, as when everyone gave one and the same label, is None.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from colloc_duck.annotation.rounds import Round, Sheet
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.rows import Row
from colloc_duck.output.result import Result
from colloc_duck.warehouse.session import Session

MISSING = -1
_GROUP_COLUMNS = ("annotators", "candidates", "judged_by_all", "observed", "multi_kappa", "alpha")
_PAIR_COLUMNS = ("first", "second", "judged_by_both", "observed", "cohen_kappa")


class Vote(NamedTuple):
    language: str | None
    relation: str
    candidate: str
    annotator: str
    label: str


def round_agreement(session: Session, round: Round, pairwise: bool, by_meaning: bool) -> Result:
    """The coefficients of a round, with what a reader must know about them."""
    cast = [Vote(*row) for row in session.rows("annotation/votes.sql", round=round.name)]
    if (annotators := len({vote.annotator for vote in cast})) < 2:
        raise CollocError(
            f"Agreement needs the labels of two annotators, but round {round.name!r} has those of {annotators}. "
            "Import more sheets."
        )
    if by_meaning:
        meanings = round.require_labels().labels
        cast = [vote._replace(label=meanings[vote.label]) for vote in cast]
    rows, notices = agreement(cast, pairwise=pairwise), []
    if not pairwise and any(row["judged_by_all"] < row["candidates"] for row in rows):
        notices.append("multi_kappa is over the candidates that all judged, and alpha over all with two votes.")
    if any(None in list(row.values())[2:] for row in rows):
        notices.append("A coefficient is empty where no candidate has the votes for it, or only one label was used.")
    return Result.of(rows, notices=notices)


def multi_kappa(votes: np.ndarray) -> tuple[float | None, float | None]:
    """Observed agreement and Davies and Fleiss's (1982) κ, where nothing is missing. For two, that is Cohen's κ."""
    if not len(votes) or votes.shape[1] < 2:
        return None, None
    shares = [np.bincount(column, minlength=votes.max() + 1) / len(votes) for column in votes.T]
    pairs = list(combinations(range(votes.shape[1]), 2))
    observed = float(np.mean([np.mean(votes[:, one] == votes[:, other]) for one, other in pairs]))
    expected = float(np.mean([shares[one] @ shares[other] for one, other in pairs]))
    return observed, (observed - expected) / (1 - expected) if expected < 1 else None


def alpha(votes: np.ndarray) -> float | None:
    """Krippendorff's α for nominal labels, over the candidates with two votes or more."""
    counts = (votes[:, :, None] == np.arange(votes.max(initial=0) + 1)).sum(1).astype(float)
    counts = counts[counts.sum(1) > 1]
    sizes, total = counts.sum(1), counts.sum()
    observed = ((sizes**2 - (counts**2).sum(1)) / (sizes - 1)).sum()
    expected = total**2 - (counts.sum(0) ** 2).sum()
    return float(1 - (total - 1) * observed / expected) if expected else None


def agreement(cast: Sequence[Vote], *, pairwise: bool = False) -> list[Row]:
    """One row for each language and relation, or for each two annotators in it."""
    rows = []
    for (language, relation), annotators, votes in _sheets(cast):
        sheet = {"language": language, "relation": relation}
        if not pairwise:
            complete = _complete(votes)
            figures = len(annotators), len(votes), len(complete), *multi_kappa(complete), alpha(votes)
            rows.append(sheet | dict(zip(_GROUP_COLUMNS, figures, strict=True)))
            continue
        for one, other in combinations(range(len(annotators)), 2):
            both = _complete(votes[:, [one, other]])
            values = annotators[one], annotators[other], len(both), *multi_kappa(both)
            rows.append(sheet | dict(zip(_PAIR_COLUMNS, values, strict=True)))
    return rows


def _complete(votes: np.ndarray) -> np.ndarray:
    return votes[(votes != MISSING).all(1)]


def _sheets(cast: Sequence[Vote]) -> Iterator[tuple[Sheet, list[str], np.ndarray]]:
    """The annotators and votes of each language and relation, and then of all together."""
    parts: dict[Sheet, list[Vote]] = defaultdict(list)
    for vote in sorted(cast, key=lambda vote: (vote.language or "", vote.relation)):
        parts[vote.language, vote.relation].append(vote)
    if len(parts) > 1:
        parts[None, "all"] = list(cast)
    for sheet, part in parts.items():
        _, _, *cells = zip(*part, strict=True)
        (_, row), (annotators, column), (_, label) = (np.unique(each, return_inverse=True) for each in cells)
        votes = np.full((row.max() + 1, column.max() + 1), MISSING)
        votes[row, column] = label
        yield sheet, annotators.tolist(), votes
