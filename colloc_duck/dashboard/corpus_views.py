"""Views of a whole corpus."""

import re

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import ask, offset, show_fields, value_of
from colloc_duck.dashboard.request import (
    DOCUMENTS_TOKENS,
    PAGE_ROWS,
    corpus,
    download,
    metadata_fields,
    page,
    rankings,
    text,
    wants_csv,
    warehouse,
)
from colloc_duck.errors import CollocError
from colloc_duck.lookup.paging import SORTS, Paging
from colloc_duck.voice import command, option
from colloc_duck.warehouse.rankings import DEFAULT_RANKING

views = Blueprint("corpus", __name__)

MAX_DOWNLOAD = 1_000_000
_LIST_MEASURES = [DEFAULT_RANKING, "mi", "t_score", "log_likelihood"]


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
    rows, start = (MAX_DOWNLOAD + 1, 0) if wants_csv() else (PAGE_ROWS + 1, offset())
    part = Paging(rows, start, sort if sort in SORTS else "score", descending)
    found = ask(
        "export",
        measure=[first, *_LIST_MEASURES],
        page=part,
        dispersion=corpus().has_tokens and corpus().tokens <= DOCUMENTS_TOKENS,
    )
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
    values = {"sort": sort, "descending": descending, "offset": start, "relations": relations, "rankings": known}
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
        found = ask("concordance", top=PAGE_ROWS + 1, offset=offset())
    except CollocError as error:
        return page("concordance.html", fault=str(error)), 400
    notes = [re.sub(" (Lines|No lines) .*", "", each) for each in found.notices]  # The pager says that.
    return page("concordance.html", rows=found.rows(), notes=notes, offset=offset())


@views.get("/breakdown")
def breakdown() -> ResponseReturnValue:
    fields = metadata_fields()
    usual = next((field for field in ("genre", "source") if field in fields), fields[0])
    found, by = ask("breakdown", {"by": usual}), text("by", usual)
    if wants_csv():
        return download(found, "breakdown", text("query"), text("collocate"), by)
    return page("breakdown.html", rows=found.arrow().slice(0, 500).to_pylist(), length=len(found), parts=fields, by=by)
