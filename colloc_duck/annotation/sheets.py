"""Writes one sheet for an annotator, as xlsx or CSV."""

from pathlib import Path
from typing import Any

import polars as pl

from colloc_duck.annotation.labels import Labels
from colloc_duck.output.result import Result
from colloc_duck.output.writers import XLSX_CELL, replacing, workbook

SHEET_FORMATS = ("xlsx", "csv")
# A sheet has those of these columns that its rows have. The number is the width, in characters.
COLUMNS = {
    "base": 17,
    "collocate": 17,
    "wording": 28,
    "A": 22,
    "B": 22,
    "votes": 32,
    "label": 17,
    "lexical_function": 18,
    "comment": 22,
    "examples": 12,
    "sentence": 80,
    "relation": 12,
    "language": 11,
    "annotator": 12,
    "id": 18,
}
_TO_FILL = ("label", "lexical_function", "comment")
_BOOKKEEPING = ("relation", "language", "annotator", "id")
_WRAPPED = ("wording", "A", "B", "votes", "sentence")
_LINE_HEIGHT = 15  # points
_TALLEST = 409  # Excel's limit


def write_sheet(path: Path, rows: pl.DataFrame, labels: Labels) -> None:
    """Write a whole sheet or nothing. `examples` has the relative path of each row's page."""
    rows = rows.select(column for column in COLUMNS if column in rows.columns)
    if path.suffix == ".csv":
        Result(rows.to_arrow(compat_level=pl.CompatLevel.oldest())).save(path)
        return
    with replacing(path) as draft, draft.open("wb") as stream, workbook(stream, in_memory=True) as book:
        _fill(book, rows, list(labels))


def _is_right_to_left(rows: pl.DataFrame) -> bool:
    return bool(2 * (rows["base"] + rows["collocate"]).str.contains(r"[\p{Arabic}\p{Hebrew}]").sum() > len(rows))


def _heights(rows: pl.DataFrame) -> pl.Series:
    """Row heights that show the wrapped cells, since not every spreadsheet works them out."""
    lines = (
        pl.col(column).str.split("\n").list.eval(pl.element().str.len_chars() // COLUMNS[column] + 1).list.sum()
        for column in _WRAPPED
        if column in rows.columns
    )
    return rows.select(
        (pl.max_horizontal(*lines, pl.repeat(1, pl.len())) * _LINE_HEIGHT + 3).clip(0, _TALLEST)
    ).to_series()


def _style(column: str, right_to_left: bool) -> dict[str, Any]:
    # The format "@" keeps a cell text even when someone edits it, so that 1-2 is no date and =x no formula.
    style: dict[str, Any] = {"num_format": "@", "valign": "top", "text_wrap": column in _WRAPPED}
    if right_to_left:
        style |= {"align": "right", "reading_order": 2}
    if column in _TO_FILL:
        return style | {"bg_color": "#fff9e5", "border": 1, "border_color": "#d9d9d9"}
    if column == "examples":
        return style | {"font_color": "#0563c1", "underline": 1}
    return style | ({"font_color": "#767676"} if column in _BOOKKEEPING else {})


def _fill(book: Any, rows: pl.DataFrame, labels: list[str]) -> None:
    sheet = book.add_worksheet("candidates")
    if right_to_left := _is_right_to_left(rows):
        sheet.right_to_left()
    heading = book.add_format(
        {"align": "right" if right_to_left else "left", "bold": True, "bg_color": "#e7e6e6", "bottom": 1}
    )
    for place, column in enumerate(rows.iter_columns()):
        style = book.add_format(_style(column.name, right_to_left))
        sheet.set_column(place, place, COLUMNS[column.name])
        sheet.write_string(0, place, column.name, heading)
        for number, cell in enumerate(column, 1):
            if cell is None:
                sheet.write_blank(number, place, None, style)
            elif column.name == "examples":
                sheet.write_url(number, place, f"external:{cell}", style, "examples")
            else:
                # XlsxWriter would take <r>...</r> for its own markup. Readers drop the added space.
                sheet.write_string(number, place, (cell + " " * cell.endswith("</r>"))[:XLSX_CELL], style)
    for number, height in enumerate(_heights(rows), 1):
        sheet.set_row(number, height)
    label = rows.columns.index("label")
    message = f"Choose one of: {', '.join(labels)}"[:255]
    sheet.data_validation(1, label, len(rows), label, {"validate": "list", "source": labels, "error_message": message})
    sheet.autofilter(0, 0, len(rows), rows.width - 1)
    sheet.freeze_panes(1, 2)
    sheet.set_selection(1, label, 1, label)
    sheet.ignore_errors({"number_stored_as_text": "A:O"})
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
