"""The frequency of a collocation or a query in each part of a corpus."""

from typing import Any

from colloc_duck.corpus.metadata import checked_pattern, describe, find_field
from colloc_duck.corpus.user_tables import UserTable
from colloc_duck.errors import CollocError
from colloc_duck.lookup.behind import gathered_hits, keep_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.cql_hits import find_hits
from colloc_duck.lookup.examples import Typed, gather_occurrences
from colloc_duck.lookup.scope import Scope
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session


def breakdown(
    session: Session,
    scope: Scope,
    typed: Typed,
    exact: bool,
    by: str,
    pattern: str | None,
    table: UserTable | None,
    sort: str,
    lines: WantedLines | None,
) -> Result:
    """One row for each value of a field, or of a column of the table. `typed` is a query, or two words with tags."""
    corpus, is_pair = scope.corpus, len(typed) == 2 or exact
    corpus.require_tokens("a breakdown")
    if not is_pair and (scope.relations is not None or typed[0][1]):
        name = "base_pos" if scope.relations is None else "relation"
        raise CollocError(f"{option(name)} is for a collocation. Give its two words one by one.")
    pattern = pattern and checked_pattern(session, pattern, option("pattern"))
    if is_pair:
        notices = [_counting(gather_occurrences(session, scope, typed, exact, once=not exact))]
    else:
        notices = find_hits(session, corpus, typed[0][0]).notices
    values: dict[str, Any] = {"key_fields": []}
    if table and (column := table.column(by)):
        table.require_one_value(column)
        fields = describe(session, corpus, table.keys)
        notices += table.check_matches(session, fields)
        values = {"key_fields": fields, "user_rows": table.rows([column])}
    else:
        describe(session, corpus, [find_field(session, corpus, by, table.table.headers if table else ())])
        notices += [f"{table.path} has no column {by}, so the corpus's own field is used."] if table else []
    if lines:
        if pattern or table:
            raise CollocError("Lines are shown only for the whole values of a corpus's own field.")
        if is_pair:
            gathered_hits(session, corpus)
        keep_hits(session, "select sentence from described where value_0 = $value", value=lines.cells("value")["value"])
        return lines.of(session, corpus)
    result = session.result(
        "lookup/breakdown.sql", corpus=corpus, is_pair=is_pair, pattern=pattern, sort=sort, **values
    )
    if result.arrow()["value"].null_count:
        notices.append(f"The row without a value is the rest of the corpus, which has no {by}.")
    result.notices = notices
    return result


def _counting(keys: list[dict[str, Any]]) -> str:
    named = ", ".join("{base} + {collocate} in {relation} ({frequency:,})".format(**key) for key in keys[:8])
    more = f" and {len(keys) - 8:,} more" if len(keys) > 8 else ""
    return f"Counting {named}{more}."
