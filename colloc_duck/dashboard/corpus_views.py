"""Views of a whole corpus."""

from typing import Any

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from colloc_duck.corpus.metadata import field_levels
from colloc_duck.dashboard.request import (
    PAGE_ROWS,
    corpus,
    download,
    page,
    rankings,
    text,
    verdict_options,
    wants_csv,
    warehouse,
    whole,
)
from colloc_duck.errors import CollocError
from colloc_duck.lookup.keywords import KEYNESS, KINDS
from colloc_duck.lookup.paging import SORTS, Paging
from colloc_duck.warehouse.rankings import DEFAULT_RANKING

views = Blueprint("corpus", __name__)

MAX_DOWNLOAD = 1_000_000
_LIST_MEASURES = [DEFAULT_RANKING, "mi", "t_score", "log_likelihood"]
# Counting a word's documents reads every token.
_DOCUMENTS_TOKENS = 10_000_000


def _offset() -> int:
    return (whole("page", 1, 10**6, 1) - 1) * PAGE_ROWS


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
    min_freq = whole("min_freq", 5 if corpus().tokens > 100_000 else 2)
    rows, offset = (MAX_DOWNLOAD + 1, 0) if wants_csv() else (PAGE_ROWS + 1, _offset())
    found = warehouse().export(
        corpus().name,
        relation=text("relation") or None,
        word=text("word") or None,
        measure=[first, *_LIST_MEASURES],
        min_freq=min_freq,
        min_docs=whole("min_docs", 1),
        page=Paging(rows, offset, sort if sort in SORTS else "score", descending),
        **verdict_options(),
    )
    if wants_csv():
        if len(found) > MAX_DOWNLOAD:
            raise CollocError(f"A download holds {MAX_DOWNLOAD:,} rows. Raise the minimum frequency, or use export.")
        return download(found, "collocations", corpus().name, text("relation"))
    with warehouse().reading() as session:
        relations = session.result("lookup/dashboard_relations.sql", corpus=corpus()).rows()
    known = rankings()
    scores = [
        name for name in dict.fromkeys([*_LIST_MEASURES, *found.columns]) if name in known and name != "frequency"
    ]
    values = {"sort": sort, "descending": descending, "offset": offset, "relations": relations, "rankings": known}
    return page("list.html", rows=found.rows(), columns=found.columns, scores=scores, min_freq=min_freq, **values)


@views.get("/concordance")
def concordance() -> ResponseReturnValue:
    name = corpus().name
    if not text("query"):
        return page("concordance.html")
    options: dict[str, Any] = {
        "sort": text("sort", "text"),
        "sample": whole("sample", 0) or None,
        "seed": whole("seed", 0),
    }
    if wants_csv():
        found = warehouse().concordance(text("query"), name, top=MAX_DOWNLOAD // 10, **options)
        if min(found.total, options["sample"] or found.total) > len(found):
            raise CollocError(f"A download holds {len(found):,} lines. Take a sample, or use the concordance command.")
        return download(found, "concordance", text("query"))
    try:
        found = warehouse().concordance(text("query"), name, context=10, top=PAGE_ROWS + 1, offset=_offset(), **options)
    except CollocError as error:
        return page("concordance.html", fault=str(error)), 400
    return page("concordance.html", rows=found.rows(), total=found.total, offset=_offset())


@views.get("/breakdown")
def breakdown() -> ResponseReturnValue:
    with warehouse().reading() as session:
        fields = list(field_levels(session, corpus(), every_sentence=corpus().tokens <= _DOCUMENTS_TOKENS))
    by = text("by") or next((field for field in ("genre", "source") if field in fields), fields[0])
    words = text("query"), text("collocate") or None
    found = warehouse().breakdown(*words, corpus().name, by=by, relation=text("relation") or None)
    if wants_csv():
        return download(found, "breakdown", text("query"), text("collocate"), by)
    return page("breakdown.html", rows=found.arrow().slice(0, 500).to_pylist(), length=len(found), fields=fields, by=by)


@views.get("/wordlist")
def wordlist() -> ResponseReturnValue:
    found = warehouse().wordlist(
        corpus().name,
        by=text("by", "lemma"),
        pos=text("pos") or None,
        pattern=text("pattern") or None,
        top=None if wants_csv() else _offset() + PAGE_ROWS + 1,
        documents=corpus().has_tokens and corpus().tokens <= _DOCUMENTS_TOKENS,
    )
    if wants_csv():
        return download(found, "words", corpus().name)
    rows = found.arrow().slice(_offset()).to_pylist()
    return page("wordlist.html", rows=rows, columns=found.columns, total=found.total, offset=_offset())


@views.get("/keywords")
def keywords() -> ResponseReturnValue:
    choices = {"kinds": KINDS, "keyness": KEYNESS}
    own = corpus()
    others = [each.name for each in g.corpora if each != own]
    if not others:
        return page("keywords.html", **choices)
    found = warehouse().keywords(
        corpus().name,
        text("against") or (None if corpus().parent_id else others[0]),
        by=text("by", "lemma"),
        measure=text("measure", KEYNESS[0]),
        min_freq=whole("min_freq", 5),
        top=None if wants_csv() else _offset() + PAGE_ROWS + 1,
    )
    if wants_csv():
        return download(found, "keywords", corpus().name)
    rows = found.arrow().slice(_offset()).to_pylist()
    return page(
        "keywords.html", rows=rows, columns=found.columns, summary=found.notices[0], offset=_offset(), **choices
    )
