"""Views that are one table of what a corpus has."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import ask, offset, show_fields
from colloc_duck.dashboard.lines import lines_of
from colloc_duck.dashboard.request import DOCUMENTS_TOKENS, PAGE_ROWS, corpus, download, page, text, wants_csv
from colloc_duck.errors import CollocError, counted
from colloc_duck.report.pages import label, menu
from colloc_duck.warehouse.measures import measures

views = Blueprint("tables", __name__)

_TAGS = menu(["NOUN", "VERB", "ADJ", "ADV", "PROPN", "ADP"], "all")


@views.get("/wordlist")
def wordlist() -> ResponseReturnValue:
    documents = corpus().has_tokens and corpus().tokens <= DOCUMENTS_TOKENS
    return _table("wordlist", "Word list", {"menus": {"pos": _TAGS}}, documents=documents)


@views.get("/keywords")
def keywords() -> ResponseReturnValue:
    others, is_part = _other_corpora(), corpus().parent_id or _is_narrowed()
    if not (others or is_part):
        show_fields("keywords")
        advice = "Keywords set one corpus against another, or a part against the rest. Load a second, or select a part."
        return page("table.html", title="Keywords", advice=advice, without=g.fields.keys() - {"where"})
    menus = {"against": menu(others, "the rest of its corpus" if is_part else ""), "pos": _TAGS}
    layout = {"menus": menus, "without": [] if text("by") == "collocation" else ["relation", "names"]}
    return _table("keywords", "Keywords", layout, {} if is_part else {"against": others[0]})


@views.get("/ngrams")
def ngrams() -> ResponseReturnValue:
    others = {name: label(name) for name in measures() if name != "frequency"}
    return _table("ngrams", "N-grams", {"menus": {"measure": {"": "frequency"} | others}})


@views.get("/terms")
def terms() -> ResponseReturnValue:
    references = menu(_other_corpora(), "no reference") | ({corpus().name: "the rest"} if _is_narrowed() else {})
    return _table("terms", "Terms", {"menus": {"against": references}})


@views.get("/frequencies")
def frequencies() -> ResponseReturnValue:
    corpus()
    if not text("query"):
        show_fields("frequencies")
        return page("table.html", title="Frequencies", advice="Try decis*, or a * decision with the slot 2.")
    return _table("frequencies", "Frequencies", {})


def _is_narrowed() -> bool:
    return any(each.strip() for each in request.args.getlist("where"))


def _other_corpora() -> list[str]:
    own = corpus()
    return [each.name for each in g.corpora if each != own]


def _table(
    method: str, title: str, layout: Mapping[str, Any], defaults: Mapping[str, Any] = {}, **fixed: Any
) -> ResponseReturnValue:
    """A page of an operation's rows. `layout` has the `menus` of its form, and the fields to go `without`."""
    corpus()
    if wants_csv():
        return download(ask(method, defaults, top=None, **fixed), method, corpus().name)
    try:
        found = ask(method, defaults, top=offset() + PAGE_ROWS + 1, **fixed)
    except CollocError as error:
        return page("table.html", title=title, fault=str(error), **layout), 400
    rows = [row | {"lines": lines_of(row)} for row in found.arrow().slice(offset()).to_pylist()]
    # The pager stands in for the notice of how to get more rows.
    notes = [each for each in found.notices if not each.startswith("The first ")]
    notes += [counted(found.total, "row") + "."] if hasattr(found, "total") else []
    return page("table.html", title=title, rows=rows, columns=found.columns, notes=notes, offset=offset(), **layout)
