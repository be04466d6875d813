"""The distinct matches of a query, with their counts."""

from colloc_duck.errors import counted
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.cql_hits import TARGET, find_hits, start_hits
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope
from colloc_duck.warehouse.session import Session

_ATTRIBUTES = {"form": "lc", "lemma": "lemma", "upos": "upos", "tag": "coalesce(xpos, upos)"}


def frequencies(
    session: Session, scope: Scope, query: str, slot: int | None, by: str, lines: WantedLines | None
) -> Excerpt:
    """One row for each `match`, with its `share` of the hits."""
    scope.corpus.require_tokens("frequencies")
    hits = find_hits(session, scope.corpus, query, str(slot or TARGET))
    values = {"by": _ATTRIBUTES[by], "total": hits.total, "longest": hits.longest}
    if lines:
        found = session.table("lookup/frequencies.sql", **scope.values, **values, **lines.cells("match"))
        start_hits(session)
        session.run("insert into walked_hits select * from found", found=found)
        return lines.of(session, scope.corpus)
    page = Excerpt.counted(session.table("lookup/frequencies.sql", **scope.values, **values), "row")
    page.notices[:0] = [f"{counted(hits.total, 'hit')}.", *hits.notices]
    return page
