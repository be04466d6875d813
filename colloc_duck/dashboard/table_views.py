"""Views that are one table of what a corpus has."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import arrange, ask, offset, page, show_fields
from colloc_duck.dashboard.links import lines_link
from colloc_duck.dashboard.request import DOCUMENTS_TOKENS, PAGE_ROWS, corpus, download, text, wants_csv
from colloc_duck.lookup.keywords import references
from colloc_duck.report.pages import label, menu
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.templates import KEY

views = Blueprint("tables", __name__)

_NAMING = ["lemma", "pos", "form", "term", "match", *KEY]


@views.get("/wordlist")
def wordlist() -> ResponseReturnValue:
    return _table("wordlist", documents=corpus().has_tokens and corpus().tokens <= DOCUMENTS_TOKENS)


@views.get("/keywords")
def keywords() -> ResponseReturnValue:
    """Unless it is named, the reference is the rest of a part's corpus, or the largest other one in its language."""
    is_part = corpus().parent_id or _is_narrowed()
    usual = None if is_part else max(references(corpus(), g.corpora), key=lambda each: each.tokens, default=None)
    against = menu(_other_corpora(), "the rest of its corpus" if is_part else "" if usual else "choose one")
    arrange(against=against, rare=[] if text("by") == "collocation" else ["relation", "names"])
    if is_part or usual or text("against"):
        return _table("keywords", {"against": usual.name} if usual else {})
    show_fields("keywords")
    advice = "No other corpus is known to be in this language. Choose one, or select a part with “Only where”."
    return page("table.html", advice=advice)


@views.get("/ngrams")
def ngrams() -> ResponseReturnValue:
    arrange(measure={"": "frequency"} | {name: label(name) for name in measures() if name != "frequency"})
    return _table("ngrams")


@views.get("/terms")
def terms() -> ResponseReturnValue:
    own = corpus()
    others = menu((each.name for each in g.corpora if each.parent_id is None and each != own), "no reference")
    whole = [each.name for each in g.corpora if each.id == own.owner_id and (own.parent_id or _is_narrowed())]
    arrange(against=others | dict.fromkeys(whole, "the rest of its corpus"))
    return _table("terms")


@views.get("/frequencies")
def frequencies() -> ResponseReturnValue:
    if text("query"):
        return _table("frequencies")
    show_fields("frequencies")
    return page("table.html", advice="Try decis*, or a * decision with the slot 2.")


def _is_narrowed() -> bool:
    return any(each.strip() for each in request.args.getlist("where"))


def _other_corpora() -> list[str]:
    return [each.name for each in g.corpora if each != corpus()]


def _table(method: str, defaults: Mapping[str, Any] = {}, **fixed: Any) -> ResponseReturnValue:
    """A page of an operation's rows, whose counts lead to their lines."""
    if wants_csv():
        return download(ask(method, defaults, top=None, **fixed), method, corpus().name)
    found = ask(method, defaults, top=offset() + PAGE_ROWS + 1, **fixed)
    rows, counts = found.arrow().slice(offset()).to_pylist(), _counts_with_text()
    for place, row in enumerate(rows, offset()):
        cells = found.items[place].as_py() if "ngram" in row else [row[name] for name in _NAMING if name in row]
        title = row.get("wording") or row.get("ngram") or (" + ".join(cells[1::2]) if "base" in row else cells[0])
        row["lines"] = {name: lines_link(title, cells, name) for name in counts}
    # The pager stands in for the notice of how to get more rows.
    notes = [each for each in found.notices if not each.startswith("The first ")]
    values = {"offset": offset(), "total": getattr(found, "total", None)}
    return page("table.html", rows=rows, columns=found.columns, notes=notes, **values)


def _counts_with_text() -> list[str]:
    """The columns whose counts have lines."""
    reference = text("against") or g.defaults.get("against")
    has_text = all(each.has_tokens for each in g.corpora if each.name == reference)
    return ["frequency", "reference_frequency"][: 1 + has_text]
