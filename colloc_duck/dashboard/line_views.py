"""Views of concordance lines."""

import re
from collections.abc import Callable
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import arrange, ask, offset, page, show_fields, value_of
from colloc_duck.dashboard.request import PAGE_ROWS, download, settings, text, wants_csv
from colloc_duck.errors import CollocError, unknown
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.voice import command

views = Blueprint("lines", __name__)

MAX_DOWNLOAD = 100_000
_TABLES = ["breakdown", "diff", "examples", "frequencies", "keywords", "ngrams", "terms", "trends", "wordlist"]


@views.get("/concordance")
def concordance() -> ResponseReturnValue:
    if not text("query"):
        show_fields("concordance")
        return page("concordance.html")
    return _shown(lambda **part: ask("concordance", **part), text("query"))


@views.get("/lines")
def lines() -> ResponseReturnValue:
    """The lines behind a count of another view, whose settings go along."""
    if (table := text("of")) not in _TABLES:
        raise unknown("table", table, _TABLES)
    shown = show_fields("concordance", fixed={"query", "where"})
    arrange(kept=settings("corpus", "page", "format", *shown))
    g.origin = f"/{table}", settings("corpus", "page", "format", "of", "count", "row", "title", *shown)
    row = request.args.get("row", "").split("\t")

    def find(**part: Any) -> Any:
        wanted = WantedLines(
            **{name: value_of(each) for name, each in shown.items()}, **part, count=text("count"), row=row
        )
        found = ask("word_diff" if table == "diff" else table, lines=wanted)
        arrange(kept=g.fields.keys() - shown.keys())
        return found

    return _shown(find, text("title") or " + ".join(filter(None, [text("base"), text("collocate")])))


def _shown(find: Callable[..., Any], subject: str) -> ResponseReturnValue:
    found = find(top=MAX_DOWNLOAD, offset=0) if wants_csv() else find(top=PAGE_ROWS + 1, offset=offset())
    total = min(found.total, value_of(g.fields["sample"]) or found.total)
    if not wants_csv():
        notes = [re.sub(" (Lines|No lines) .*", "", each) for each in found.notices]  # The pager says that.
        return page("concordance.html", subject=subject, rows=found.rows(), notes=notes, offset=offset(), total=total)
    if total > len(found):
        raise CollocError(f"A download holds {len(found):,} lines. Take a “Sample”, or use {command('concordance')}.")
    return download(found, "concordance", subject)
