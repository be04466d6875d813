"""The frequency of a collocation or a query in each part of a corpus."""

from typing import Any

from colloc_duck.corpus.metadata import checked_pattern, describe, find_field
from colloc_duck.corpus.user_tables import UserTable
from colloc_duck.errors import CollocError
from colloc_duck.lookup.cql_hits import find_hits
from colloc_duck.lookup.expressions import pairs_joining
from colloc_duck.lookup.sampling import sample_occurrences
from colloc_duck.lookup.scope import Scope
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session


def breakdown(
    session: Session,
    scope: Scope,
    query: str,
    collocate: str | None,
    by: str,
    pattern: str | None,
    table: UserTable | None,
) -> Result:
    """One row for each value of a field, or of a column of the table. With a `collocate`, `query` is the other word."""
    corpus = scope.corpus
    corpus.require_tokens("a breakdown")
    if scope.relations is not None and collocate is None:
        raise CollocError(f"{option('relation')} is for a collocation. Give its two words one by one.")
    pattern = pattern and checked_pattern(session, pattern, option("pattern"))
    if collocate is None:
        notices = find_hits(session, corpus, query).notices
    else:
        notices = _find_occurrences(session, scope, (query, collocate))
    values: dict[str, Any] = {"key_fields": []}
    if table and (column := table.column(by)):
        table.require_one_value(column)
        fields = describe(session, corpus, table.keys)
        notices += table.check_matches(session, fields)
        values = {"key_fields": fields, "user_rows": table.rows([column])}
    else:
        describe(session, corpus, [find_field(session, corpus, by, table.table.headers if table else ())])
        notices += [f"{table.path} has no column {by}, so the corpus's own field is used."] if table else []
    result = session.result("lookup/breakdown.sql", is_pair=collocate is not None, pattern=pattern, **values)
    if result.arrow()["value"].null_count:
        notices.append(f"The row without a value is the rest of the corpus, which has no {by}.")
    result.notices = notices
    return result


def _find_occurrences(session: Session, scope: Scope, words: tuple[str, str]) -> list[str]:
    """Fill `pair_occurrences` for the pairs that join two words, and say which those are."""
    pairs = pairs_joining(session, scope, [(word, None) for word in words])
    keys = pairs.to_pylist()
    for _ in sample_occurrences(session, scope.corpus, pairs, keys[0]["frequency"]):
        session.run("lookup/pair_occurrences.sql")
    named = ", ".join("{base} + {collocate} in {relation} ({frequency:,})".format(**key) for key in keys[:8])
    more = f" and {len(keys) - 8:,} more" if len(keys) > 8 else ""
    return [f"Counting {named}{more}."]
