"""Views of a whole corpus."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from colloc_duck.api.declaration import Option, Parameter
from colloc_duck.corpus.metadata import field_levels
from colloc_duck.dashboard.forms import ask, show_fields, value_of
from colloc_duck.dashboard.request import PAGE_ROWS, corpus, download, page, rankings, text, wants_csv, warehouse
from colloc_duck.errors import CollocError
from colloc_duck.lookup.paging import SORTS, Paging
from colloc_duck.voice import command, option
from colloc_duck.warehouse.rankings import DEFAULT_RANKING

views = Blueprint("corpus", __name__)

MAX_DOWNLOAD = 1_000_000
_LIST_MEASURES = [DEFAULT_RANKING, "mi", "t_score", "log_likelihood"]
# Counting a word's documents reads every token.
_DOCUMENTS_TOKENS = 10_000_000
_PAGE = Parameter("page", 1, Option("", label="Page", least=1, most=10**6), int, repeats=False)


def _offset() -> int:
    return (value_of(_PAGE) - 1) * PAGE_ROWS


@views.get("/")
def home() -> ResponseReturnValue:
    found = corpus()
    with warehouse().reading() as session:
        starters = session.result("lookup/dashboard_starters.sql", corpus=found).rows()
    return page("home.html", starters=starters)


@views.get("/list")
def ranked_list() -> ResponseReturnValue:
    """Sorting by a measure ranks the whole list by it."""
    sort = text("sort", DEFAULT_RANKING)
    first = DEFAULT_RANKING if sort in SORTS else sort
    descending = text("order", "asc" if sort in ("relation", "base", "collocate") else "desc") == "desc"
    rows, offset = (MAX_DOWNLOAD + 1, 0) if wants_csv() else (PAGE_ROWS + 1, _offset())
    part = Paging(rows, offset, sort if sort in SORTS else "score", descending)
    found = ask("export", measure=[first, *_LIST_MEASURES], page=part)
    if wants_csv():
        if len(found) > MAX_DOWNLOAD:
            cure = f"Raise {option('min_freq')}, or use {command('export')}."
            raise CollocError(f"A download holds {MAX_DOWNLOAD:,} rows. {cure}")
        return download(found, "collocations", corpus().name, text("relation"))
    with warehouse().reading() as session:
        relations = session.result("lookup/dashboard_relations.sql", corpus=corpus()).rows()
    known = rankings()
    scores = [
        name for name in dict.fromkeys([*_LIST_MEASURES, *found.columns]) if name in known and name != "frequency"
    ]
    values = {"sort": sort, "descending": descending, "offset": offset, "relations": relations, "rankings": known}
    return page("list.html", rows=found.rows(), columns=found.columns, scores=scores, notes=found.notices, **values)


@views.get("/concordance")
def concordance() -> ResponseReturnValue:
    corpus()
    if not text("query"):
        show_fields("concordance")
        return page("concordance.html")
    if wants_csv():
        found = ask("concordance", top=MAX_DOWNLOAD // 10)
        if min(found.total, value_of(g.fields["sample"]) or found.total) > len(found):
            raise CollocError(f"A download holds {len(found):,} lines. Take a sample, or use {command('concordance')}.")
        return download(found, "concordance", text("query"))
    try:
        found = ask("concordance", top=PAGE_ROWS + 1, offset=_offset())
    except CollocError as error:
        return page("concordance.html", fault=str(error)), 400
    return page("concordance.html", rows=found.rows(), total=found.total, offset=_offset())


@views.get("/breakdown")
def breakdown() -> ResponseReturnValue:
    with warehouse().reading() as session:
        fields = list(field_levels(session, corpus(), every_sentence=corpus().tokens <= _DOCUMENTS_TOKENS))
    usual = next((field for field in ("genre", "source") if field in fields), fields[0])
    found, by = ask("breakdown", {"by": usual}), text("by", usual)
    if wants_csv():
        return download(found, "breakdown", text("query"), text("collocate"), by)
    return page("breakdown.html", rows=found.arrow().slice(0, 500).to_pylist(), length=len(found), parts=fields, by=by)


@views.get("/wordlist")
def wordlist() -> ResponseReturnValue:
    documents = corpus().has_tokens and corpus().tokens <= _DOCUMENTS_TOKENS
    found = ask("wordlist", top=None if wants_csv() else _offset() + PAGE_ROWS + 1, documents=documents)
    if wants_csv():
        return download(found, "words", corpus().name)
    rows = found.arrow().slice(_offset()).to_pylist()
    return page("wordlist.html", rows=rows, columns=found.columns, total=found.total, offset=_offset())


@views.get("/keywords")
def keywords() -> ResponseReturnValue:
    own = corpus()
    others = [each.name for each in g.corpora if each != own]
    if not others:
        return page("keywords.html")
    against = {} if own.parent_id else {"against": others[0]}
    found = ask("keywords", against, top=None if wants_csv() else _offset() + PAGE_ROWS + 1)
    if wants_csv():
        return download(found, "keywords", corpus().name)
    rows = found.arrow().slice(_offset()).to_pylist()
    summary = " ".join(notice for notice in found.notices if not notice.startswith("The first "))
    return page("keywords.html", rows=rows, columns=found.columns, summary=summary, offset=_offset())
