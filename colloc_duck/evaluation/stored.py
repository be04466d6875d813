"""An evaluation's tables in the warehouse."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from colloc_duck.errors import unknown
from colloc_duck.version import __version__
from colloc_duck.warehouse.session import Session

if TYPE_CHECKING:
    from colloc_duck.evaluation.candidates import GoldCandidates
    from colloc_duck.evaluation.results import Protocol

TABLES = (
    *("results", "averages", "tests", "bands", "n_best", "curves", "errors", "scatter"),
    *("headwords", "correlations", "learning_curve", "notes"),
)
Tables = Mapping[str, pa.Table]


def table_name(name: str) -> str:
    if (key := name.lower().replace("-", "_")) not in TABLES:
        raise unknown("table", name, TABLES)
    return key


def stored_tables(session: Session, evaluation: str | None) -> dict[str, pa.Table]:
    """The tables of a stored evaluation. For None they are empty, and give the columns."""
    query = "select * exclude (evaluation) from coded.evaluation_{{ table }} where evaluation = $name order by rowid"
    return {table: session.table(query, table=table, name=evaluation) for table in TABLES}


def find_evaluation(session: Session, name: str | None) -> str:
    """The name of the stored evaluation that a user means: by default the latest."""
    names = _names(session)
    name = names[0] if name is None and names else name or ""
    if name not in names:
        raise unknown("evaluation", name, names)
    return name


def store_evaluation(
    session: Session,
    wanted: str,
    tables: Tables,
    golds: Sequence[GoldCandidates],
    rankers: Sequence[str],
    protocol: Protocol,
    replace: bool,
) -> tuple[str, list[str]]:
    """Return the name used, and notices. If the wanted name holds other results, `replace` them or number it."""
    name, taken, notices = wanted, _names(session), []
    for number in count(2):
        if name not in taken or _same(tables, stored_tables(session, name)):
            break
        if replace:
            notices = [f"Replaced the evaluation {wanted}."]
            break
        name = f"{wanted} ({number})"
        notices = [f"Stored as {name!r}, since the evaluation {wanted!r} has other results."]
    drop_evaluation(session, name)
    session.run(
        "evaluation/add_evaluation.sql",
        evaluation=name,
        golds=[gold.gold for gold in golds],
        corpora=list(dict.fromkeys(corpus for gold in golds for corpus in gold.references)),
        rankers=list(rankers),
        per_headword=protocol.per_headword,
        seed=protocol.seed,
        version=__version__,
        tables=TABLES,
        **{f"new_{table}": rows for table, rows in tables.items()},
    )
    return name, notices


def _names(session: Session) -> list[str]:
    """The latest first."""
    return [name for (name,) in session.rows("select evaluation from coded.evaluations order by evaluated_at desc")]


def _same(ours: Tables, theirs: Tables) -> bool:
    """Whether two evaluations agree, but for the last digits of sums that threads add up in any order.

    Notes do not count: they name options in the words of Python or of the shell.
    """
    return all(_rounded(ours[table]) == _rounded(theirs[table]) for table in TABLES if table != "notes")


def _rounded(table: pa.Table) -> list[Any]:
    return [round(cell, 9) if isinstance(cell, float) else cell for column in table for cell in column.to_pylist()]


def drop_evaluation(session: Session, name: str) -> None:
    session.run("evaluation/drop_evaluation.sql", evaluation=name, tables=TABLES)
