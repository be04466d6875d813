"""The view of change over time, and from group to group."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import ask, offset, show_fields
from colloc_duck.dashboard.lines import lemma_query
from colloc_duck.dashboard.request import (
    DRAWING,
    PAGE_ROWS,
    download,
    link,
    metadata_fields,
    page,
    rankings,
    text,
    wants_csv,
)
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.lookup.trends import find_bin
from colloc_duck.report.pages import menu
from colloc_duck.warehouse.templates import KEY

with lazy_imports():
    from colloc_duck.report.figures import inline_svg, styled
    from colloc_duck.report.trend_figures import draw

views = Blueprint("trends", __name__)

_UNSHOWN = {"tokens", "word", "pos", "role", "base", "base_pos", "collocate_pos"}


@views.get("/trends")
def trends() -> ResponseReturnValue:
    fields = metadata_fields()
    usual = {"by": next((field for field in ("year", "date", "genre", "source") if field in fields), fields[0])}
    layout = {"title": "Trends", "menus": {"by": menu(fields)}, "rankings": rankings()}
    if not (text("word") or text("by")):
        show_fields("trends", usual)
        advice = "Name a word to see its collocates by period or group. Without one, Apply shows what rises and falls."
        return page("table.html", advice=advice, **layout)
    try:
        found = ask("trends", usual)
    except CollocError as error:
        return page("table.html", fault=str(error), **layout), 400
    course = found.course
    if wants_csv():
        return download(found, "trends", text("word"), course.division.field)
    figure = None
    if course.rows and not offset():
        with DRAWING, styled():
            figure = inline_svg(draw(course), f"A plot of the rows below, by {course.division.field}")
    times = {part["value"]: part["time"] for part in course.division.parts}
    rows = [
        row | {"lines": _in_part(row, course.division.field, times[row["value"]]) if course.word else _in_all(row)}
        for row in found.arrow().slice(offset(), PAGE_ROWS + 1).to_pylist()
    ]
    columns = [name for name in found.columns if name not in _UNSHOWN | {"relation" if course.word else "collocate"}]
    return page("table.html", figure=figure, rows=rows, columns=columns, notes=found.notices, offset=offset(), **layout)


def _in_all(row: Mapping[str, Any]) -> str:
    """The lines of a collocation or a word that rises or falls."""
    if row["kind"] == "word":
        return link("/concordance", query=lemma_query(row["base"], row["base_pos"]))
    return link("/examples", **{name: row[name] for name in KEY})


def _in_part(row: Mapping[str, Any], field: str, time: float | None) -> str | None:
    """The lines of a collocate in one part. No condition can select a piece of a value."""
    if text("pattern"):
        return None
    value, width, where = row["value"], find_bin(text("bin") or None), g.where or []
    if time is None:
        where = [*(each for each in where if not re.match(rf"{re.escape(field)}\s*[=~]", each)), f"{field}={value}"]
    else:
        end = f"<{float(value) + width:.12g}" if isinstance(width, int | float) else f"<={value}"
        where = [*where, f"{field}>={value}", field + end]
    ends = {
        "base": row["word"],
        "base_pos": row["pos"],
        "collocate": row["collocate"],
        "collocate_pos": row["collocate_pos"],
    }
    return link("/examples", **ends, relation=row["relation"], where=where)
