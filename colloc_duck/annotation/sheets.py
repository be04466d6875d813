"""Writes one sheet for an annotator, as xlsx or CSV."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from colloc_duck.annotation.labels import ANSWERS, Labels
from colloc_duck.evaluation.rows import Row
from colloc_duck.output.replacing import replacing
from colloc_duck.output.result import Result
from colloc_duck.output.writers import XLSX_CELL, workbook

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
_BOOKKEEPING = ("relation", "language", "annotator", "id")
_WRAPPED = ("wording", "A", "B", "votes", "sentence")
_LINE_HEIGHT = 15  # points
_TALLEST = 409  # Excel's limit


def write_sheet(path: Path, rows: Sequence[Row], labels: Labels) -> None:
    """Write a whole sheet or nothing. `examples` has the relative path of each row's page."""
    columns = [column for column in COLUMNS if column in rows[0] and (column != "language" or rows[0][column])]
    if path.suffix == ".csv":
        Result.of(rows, columns).save(path)
        return
    with replacing(path) as draft, draft.open("wb") as stream, workbook(stream, in_memory=True) as book:
        _fill(book, columns, rows, list(labels))


def _is_right_to_left(row: Row) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in row["base"] + row["collocate"])


def _height(row: Row) -> int:
    """A height that shows the wrapped cells, since not every spreadsheet works it out."""
    lines = max(
        sum(len(line) // COLUMNS[column] + 1 for line in (row.get(column) or "").split("\n")) for column in _WRAPPED
    )
    return min(lines * _LINE_HEIGHT + 3, _TALLEST)


def _style(column: str, right_to_left: bool) -> dict[str, Any]:
    # The format "@" keeps a cell text even when someone edits it, so that 1-2 is no date and =x no formula.
    style: dict[str, Any] = {"num_format": "@", "valign": "top", "text_wrap": column in _WRAPPED}
    if right_to_left:
        style |= {"align": "right", "reading_order": 2}
    if column in ANSWERS:
        return style | {"bg_color": "#fff9e5", "border": 1, "border_color": "#d9d9d9"}
    if column == "examples":
        return style | {"font_color": "#0563c1", "underline": 1}
    return style | ({"font_color": "#767676"} if column in _BOOKKEEPING else {})


def _fill(book: Any, columns: list[str], rows: Sequence[Row], labels: list[str]) -> None:
    sheet = book.add_worksheet("candidates")
    if right_to_left := 2 * sum(map(_is_right_to_left, rows)) > len(rows):
        sheet.right_to_left()
    heading = book.add_format(
        {"align": "right" if right_to_left else "left", "bold": True, "bg_color": "#e7e6e6", "bottom": 1}
    )
    for place, column in enumerate(columns):
        style = book.add_format(_style(column, right_to_left))
        sheet.set_column(place, place, COLUMNS[column])
        sheet.write_string(0, place, column, heading)
        for number, row in enumerate(rows, 1):
            if (cell := row[column]) is None:
                sheet.write_blank(number, place, None, style)
            elif column == "examples":
                sheet.write_url(number, place, f"external:{cell}", style, "examples")
            else:
                # XlsxWriter would take <r>...</r> for its own markup. Readers drop the added space.
                sheet.write_string(number, place, (cell + " " * cell.endswith("</r>"))[:XLSX_CELL], style)
    for number, row in enumerate(rows, 1):
        sheet.set_row(number, _height(row))
    label = columns.index("label")
    message = f"Choose one of: {', '.join(labels)}"[:255]
    sheet.data_validation(1, label, len(rows), label, {"validate": "list", "source": labels, "error_message": message})
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    sheet.freeze_panes(1, 2)
    sheet.set_selection(1, label, 1, label)
    sheet.ignore_errors({"number_stored_as_text": "A:O"})
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
