"""The view of change over time, and from group to group."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import arrange, ask, offset, page, show_fields
from colloc_duck.dashboard.links import lines_link
from colloc_duck.dashboard.request import DRAWING, PAGE_ROWS, download, text, usual_field, wants_csv
from colloc_duck.lazy import lazy_imports
from colloc_duck.lookup.trends import WORD_KEY
from colloc_duck.warehouse.templates import KEY

with lazy_imports():
    from colloc_duck.report.figures import inline_svg, styled
    from colloc_duck.report.trend_figures import draw

views = Blueprint("trends", __name__)

_UNSHOWN = {"tokens", "word", "pos", "role", "base", "base_pos"}


@views.get("/trends")
def trends() -> ResponseReturnValue:
    usual = {"by": usual_field("year", "date", "genre")}
    arrange(kept=["lemma"])
    if not (text("word") or text("by")):
        show_fields("trends", usual)
        advice = "Name a word to see its collocates by period or group. Without one, Apply shows what rises and falls."
        return page("table.html", advice=advice)
    found = ask("trends", usual)
    course = found.course
    if wants_csv():
        return download(found, "trends", text("word"), course.division.field)
    figure = None
    if course.rows and not offset():
        with DRAWING, styled():
            figure = inline_svg(draw(course), f"A plot of the rows below, by {course.division.field}")
    shown = found.arrow().slice(offset(), PAGE_ROWS + 1).to_pylist()
    rows = [row | {"lines": {"frequency": _lines_of(row)}} for row in shown]
    columns = [name for name in found.columns if name not in _UNSHOWN | {"relation" if course.word else "collocate"}]
    values = {"notes": found.notices, "offset": offset(), "total": len(found)}
    return page("table.html", figure=figure, rows=rows, columns=columns, **values)


def _lines_of(row: Mapping[str, Any]) -> str:
    if "word" in row:
        return lines_link("{word} + {collocate} in {value}".format(**row), [row[name] for name in WORD_KEY])
    return lines_link(row["wording"], [row[name] for name in KEY])
