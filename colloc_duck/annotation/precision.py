"""The n-best precision of a pooled round's lists (Evert and Krenn 2001)."""

from collections.abc import Sequence

import pyarrow as pa

from colloc_duck.annotation.rounds import Round
from colloc_duck.errors import CollocError, counted
from colloc_duck.output.result import Result
from colloc_duck.voice import command, option
from colloc_duck.warehouse.session import Session

CUTOFFS = (100, 200, 300, 400, 500)


def precision_at(session: Session, round: Round, cutoffs: Sequence[int]) -> Result:
    """One row for each list and n."""
    if not (depth := round.choice["pool"]):
        raise CollocError(
            f"Round {round.name!r} has no n-best lists. Begin one with: {command('annotate_export', pool=500)}"
        )
    if max(cutoffs, default=0) > depth:
        raise CollocError(f"{option('at')} is {max(cutoffs)}, but round {round.name!r} pooled only the best {depth}.")
    values = {"round": round.name, "cutoffs": list(cutoffs or CUTOFFS), "rankings": round.choice["rankings"]}
    rows = session.table("annotation/precision.sql", **values)
    notices = []
    if unjudged := session.value("annotation/unjudged.sql", rounds=[round.name]):
        notices.append(f"Still unjudged: {counted(unjudged, 'candidate')}. Precision is that among the judged ones.")
    if any(rows["doubt"].to_pylist()):
        notices.append("Candidates in doubt count as no collocations until a review decides them.")
    return Result(rows, notices)


def by_list(session: Session, round: Round, precisions: pa.Table, cutoffs: Sequence[int]) -> pa.Table:
    """The same with one row a list, and a column for each n that some list reaches."""
    reached = sorted(set(cutoffs or CUTOFFS).intersection(precisions["n"].to_pylist()))
    values = {"precisions": precisions, "reached": reached, "rankings": round.choice["rankings"]}
    return session.table("annotation/precision_table.sql", **values)
