"""Writes an annotator's sheet, as xlsx or CSV."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from colloc_duck.annotation.labels import ANSWERS, Labels, offered
from colloc_duck.annotation.rounds import slug
from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.output.replacing import replacing
from colloc_duck.output.result import Result
from colloc_duck.output.writers import XLSX_CELL, workbook

SHEET_FORMATS = ("xlsx", "csv")
# A sheet has those of these columns that its rows have. The number is the width, in characters.
COLUMNS = {
    "base": 17,
    "collocate": 17,
    "relation": 14,
    "wording": 28,
    "A": 22,
    "B": 22,
    "votes": 32,
    "label": 17,
    "lexical_function": 18,
    "comment": 22,
    "examples": 12,
    "sentence": 80,
    "language": 11,
    "annotator": 12,
    "id": 18,
}
_BOOKKEEPING = ("language", "annotator", "id")
_WRAPPED = ("wording", "A", "B", "votes", "sentence")
_LINE_HEIGHT = 15  # points
_TALLEST = 409  # Excel's limit
_MOST_ROWS = 65_000  # Excel holds 65,530 links in a worksheet.


def write_sheet(path: Path, rows: Sequence[Row], labels: Labels) -> None:
    """Write a whole sheet or nothing. `examples` has the relative path of each row's page."""
    spelled = offered(labels)
    rows = [row | {"label": spelled.get(row["label"])} for row in rows]
    languages = partition(rows, "language")
    columns = [column for column in COLUMNS if any(column in own[0] for own in languages.values())]
    if list(languages) == [(None,)]:
        columns.remove("language")
    if path.suffix == ".csv":
        Result.of(rows, columns).save(path)
        return
    with replacing(path) as draft, draft.open("wb") as stream, workbook(stream, in_memory=True) as book:
        # Each language has its own direction, and so its own worksheet.
        parts = [own[at : at + _MOST_ROWS] for own in languages.values() for at in range(0, len(own), _MOST_ROWS)]
        for number, part in enumerate(parts, 1):
            title = f"{number} {slug(part[0]['language'] or '')[:20]}".strip() if len(parts) > 1 else "candidates"
            _fill(book, title, columns, part, list(spelled.values()))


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
    if column == "examples":  # LibreOffice opens no link in a cell that reads from right to left.
        return style | {"font_color": "#0563c1", "underline": 1, "align": "center"}
    if right_to_left:
        style |= {"align": "right", "reading_order": 2}
    if column in ANSWERS:
        return style | {"bg_color": "#fff9e5", "border": 1, "border_color": "#d9d9d9"}
    return style | ({"font_color": "#767676"} if column in _BOOKKEEPING else {})


def _fill(book: Any, title: str, columns: list[str], rows: Sequence[Row], labels: list[str]) -> None:
    sheet = book.add_worksheet(title)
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
            if (cell := row.get(column)) is None:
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
