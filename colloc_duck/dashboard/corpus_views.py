"""Views of a whole corpus."""

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from colloc_duck.api.declaration import Option, Parameter
from colloc_duck.dashboard.forms import arrange, ask, offset, page, value_of
from colloc_duck.dashboard.request import (
    DOCUMENTS_TOKENS,
    PAGE_ROWS,
    corpus,
    download,
    rankings,
    text,
    usual_field,
    wants_csv,
    warehouse,
)
from colloc_duck.errors import CollocError
from colloc_duck.lookup.paging import SORTS, Paging
from colloc_duck.report.pages import label
from colloc_duck.voice import command, option
from colloc_duck.warehouse.rankings import DEFAULT_RANKING

views = Blueprint("corpus", __name__)

MAX_DOWNLOAD = 1_000_000
_LIST_MEASURES = [DEFAULT_RANKING, "mi", "t_score", "log_likelihood"]
_TEXTS = ["base", "collocate", "relation"]
_SORT = Parameter("sort", DEFAULT_RANKING, Option("", label="Sort by"), str, repeats=False)
_ORDER = Parameter("order", "", Option("", label="Order", choices=["asc", "desc"]), str, repeats=False)


@views.get("/")
def home() -> ResponseReturnValue:
    found = corpus()
    with warehouse().reading() as session:
        starters = session.result("lookup/dashboard_starters.sql", corpus=found).rows()
    return page("home.html", starters=starters)


@views.get("/list")
def ranked_list() -> ResponseReturnValue:
    """Sorting by a measure ranks the whole list by it."""
    found, known = corpus(), rankings()
    g.fields = {"sort": _SORT, "order": _ORDER}
    orders = {"": "usual", "asc": "rising", "desc": "falling"}
    arrange(sort={name: label(name) for name in [*known, "documents", *_TEXTS]}, order=orders)
    sort = value_of(_SORT)
    first = DEFAULT_RANKING if sort in SORTS else sort
    descending = (value_of(_ORDER) or ("asc" if sort in _TEXTS else "desc")) == "desc"
    rows, start = (MAX_DOWNLOAD + 1, 0) if wants_csv() else (PAGE_ROWS + 1, offset())
    listed = ask(
        "export",
        measure=[first, *_LIST_MEASURES],
        page=Paging(rows, start, sort if sort in SORTS else "score", descending),
        dispersion=found.has_tokens and found.tokens <= DOCUMENTS_TOKENS,
    )
    if wants_csv():
        if len(listed) > MAX_DOWNLOAD:
            cure = f"Raise {option('min_freq')}, or use {command('export')}."
            raise CollocError(f"A download holds {MAX_DOWNLOAD:,} rows. {cure}")
        return download(listed, "collocations", found.name, text("relation"))
    scores = [
        name for name in dict.fromkeys([*_LIST_MEASURES, *listed.columns]) if name in known and name != "frequency"
    ]
    values = {"sort": sort, "descending": descending, "offset": start, "judged": "verdict" in listed.columns}
    return page("list.html", rows=listed.rows(), columns=listed.columns, scores=scores, notes=listed.notices, **values)


@views.get("/breakdown")
def breakdown() -> ResponseReturnValue:
    of_pair = ["collocate", "relation", "base_pos", "collocate_pos", "exact"]
    arrange(kept=["query", *of_pair] if text("exact") else [], rare=of_pair)
    found = ask("breakdown", {"by": usual_field("genre"), "sort": "frequency"})
    by = value_of(g.fields["by"])
    if wants_csv():
        return download(found, "breakdown", text("query"), text("collocate"), by)
    table = found.arrow()
    return page(
        "breakdown.html",
        rows=table.slice(offset(), PAGE_ROWS + 1).to_pylist(),
        frequencies=table["frequency"].to_pylist(),
        rates=[0, max(table["per_million"].to_pylist(), default=0)],
        offset=offset(),
        total=len(found),
        notes=found.notices,
        by=by,
    )
