"""Ranked lists of pairs."""

from colloc_duck.errors import counted
from colloc_duck.lookup.dispersion import with_dispersion
from colloc_duck.lookup.examples import with_examples
from colloc_duck.lookup.paging import Paging
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.wordings import needs_wording, wordings
from colloc_duck.lookup.words import find_headword, find_headwords
from colloc_duck.output.result import Result
from colloc_duck.warehouse.session import Session


def ranked_list(
    session: Session,
    scope: Scope,
    words: list[str],
    marginals: str,
    page: Paging | None,
    wording: bool | None,
    dispersion: bool,
    examples: int,
    mark: str,
) -> Result:
    """The pairs in a scope, or those that have one of these words. Unless more is added, they are streamed."""
    headwords, notices = _find_headwords(session, scope, words) if words else ([], [])
    values = scope.values | {"headwords": headwords, "marginals": marginals, "page": page}
    notices += scope.notices(session, headwords)
    if wording is None:
        wording = needs_wording(session, scope.corpus)
    if not (wording or dispersion or examples):
        result = session.stream("score/export.sql", **values)
        result.notices += notices
        return result
    table = session.table("score/export.sql", **values)
    if dispersion:
        table = with_dispersion(session, scope.corpus, table)
    if wording:
        place = table.column_names.index("collocate_pos") + 1
        table = table.add_column(place, "wording", wordings(session, scope.corpus, table))
    return Result(with_examples(session, scope.corpus, table, examples, mark) if examples else table, notices)


def _find_headwords(session: Session, scope: Scope, typed: list[str]) -> tuple[list[int], list[str]]:
    """The headwords' terms in their order, and notices of those that the corpus lacks or that may mean another word."""
    found = find_headwords(session, scope.corpus, typed)
    missing = [each.typed for each in found if not each.terms]
    if len(missing) == len(found):
        find_headword(session, scope.corpus, missing[0])  # It says why, with suggestions.
    shown = ", ".join(map(repr, missing[:10])) + ", ..." * (len(missing) > 10)
    notices = [f"There are no pairs for {counted(len(missing), 'headword')}: {shown}."] * bool(missing)
    read_otherwise = [each for each in found if each.others and each.typed not in each.spellings[1:]]
    notices += [" ".join(each.notices) for each in read_otherwise[:10]]
    notices += [f"{len(read_otherwise) - 10:,} more headwords are read as forms."] * (len(read_otherwise) > 10)
    return list(dict.fromkeys(term.code for each in found for term in each.terms)), notices
