"""The one reader of CSV, TSV and xlsx, as people save them. It finds the header, and the cells of the rows below."""

import csv
import datetime
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.text_files import MAX_BYTES

with lazy_imports():
    from openpyxl import load_workbook

HEADER_SEARCH_ROWS = 50
PADDING = " \t\r\n\u00a0\u202f\u200b\ufeff"
# Text that a spreadsheet would run. Leading apostrophes count too, so that removing one restores the text.
FORMULA = r"'*[=+\-@\t\r]"
FENCE = "```"  # around a table that was copied from Markdown
_SEPARATORS = "\t;,|"
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))

NumberedRows = Iterator[tuple[int, Sequence[str]]]


class CellGrid(NamedTuple):
    """A header, and the rows below it, which can be read once. Only a text file has a `separator`."""

    source: str
    header_row: int
    headers: Sequence[str]
    rows: NumberedRows
    separator: str | None = None


def column_key(header: str) -> str:
    """The name that a column goes by: `Base POS` is `base_pos`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", header).strip(PADDING).lower())


class HeaderFinder:
    """Recognises the header, and remembers the nearest miss for the error message."""

    def __init__(self, required: Sequence[str], aliases: Mapping[str, str] | None = None) -> None:
        self.required, self.aliases = list(required), aliases or {}
        self.missing, self.nearest = self.required, 0

    def keys(self, cells: Sequence[str]) -> list[str]:
        keys = [column_key(cell) for cell in cells]
        return [key if self.aliases.get(key) in keys else self.aliases.get(key, key) for key in keys]

    def find(self, rows: NumberedRows) -> tuple[int, Sequence[str]] | None:
        for number, cells in islice(rows, HEADER_SEARCH_ROWS):
            keys = self.keys(cells)
            missing = [column for column in self.required if column not in keys]
            if any(keys) and not missing:
                return number, cells
            if len(missing) < len(self.missing):
                self.missing, self.nearest = missing, number
        return None


class NoHeader(CollocError):
    """No row names all the needed columns. The nearest one is `lacking` some, unless no row names any."""

    def __init__(self, source: str, finder: HeaderFinder) -> None:
        self.lacking = finder.missing if finder.nearest else []
        cause = (
            f"the header in row {finder.nearest} lacks {', '.join(self.lacking)}"
            if self.lacking
            else f"found no header with any of the needed names in the first {HEADER_SEARCH_ROWS} rows"
        )
        super().__init__(f"{source}: {cause}. Give it a header row with the columns {', '.join(finder.required)}.")


def text_grids(source: str, lines: Iterator[str], finder: HeaderFinder) -> Iterator[CellGrid]:
    """The table in some text, if there is one, under the separator that gives the widest header."""
    top = list(islice(lines, HEADER_SEARCH_ROWS))
    found = []
    for separator in _SEPARATORS:
        cells = (next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), []) for line in top)
        if header := finder.find(enumerate(cells, 1)):
            found.append((*header, separator))
    if found:
        yield _below(source, top, lines, *max(found, key=lambda option: len(option[1])))


def _below(
    source: str, top: list[str], lines: Iterator[str], number: int, headers: Sequence[str], separator: str
) -> CellGrid:
    body: Iterator[str] = chain(top[number:], lines)
    if any(line.startswith(FENCE) for line in top[:number]):
        body = takewhile(lambda line: line.strip() != FENCE, body)
    return CellGrid(source, number, headers, _text_rows(source, body, number, len(headers), separator), separator)


def _text_rows(source: str, body: Iterator[str], header_row: int, width: int, separator: str) -> NumberedRows:
    lines = list(body)
    quoting = {index: line.rstrip(" \n") for index, line in enumerate(lines) if '"' in line}
    # Corpus tools write tabs and bars without quoting, so there a word may be a lone quotation mark.
    is_unquoted = (
        separator in "\t|"
        and not _has_cell_of_several_lines(list(quoting.values()), separator)
        and all(line.count(separator) == width - 1 for line in lines if line != "\n")
    )
    for index, line in quoting.items():
        if is_unquoted:
            lines[index] = separator.join(map(_well_quoted, line.split(separator)))
        elif line.endswith('"'):
            lines[index] = line + "\n"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = header_row + 1
    try:
        for cells in reader:
            yield number, cells
            number = header_row + reader.line_num + 1
    except csv.Error as error:
        raise CollocError(
            f"{source}:{number}: a quotation mark opens a cell and does not close it ({error}). "
            'Put the whole cell in quotes, and double those inside it: """".'
        ) from None


def _has_cell_of_several_lines(lines: list[str], separator: str) -> bool:
    """Whether a line ends inside a quoted cell, and another begins inside one, as a spreadsheet writes them."""
    patterns = (rf'[{separator}]"[^"{separator}]+$', rf'^[^"{separator}]+"([{separator}]|$)')
    return all(any(map(re.compile(pattern).search, lines)) for pattern in patterns)


def _well_quoted(cell: str) -> str:
    cell = cell.strip(" ")
    return cell if cell[:1] != '"' or _QUOTED.fullmatch(cell) else '"' + cell.replace('"', '""') + '"'


def workbook_grids(path: Path, finder: HeaderFinder) -> Iterator[CellGrid]:
    """The table of each worksheet that has one."""
    for source, rows in worksheets(path):
        if header := finder.find(rows):
            yield CellGrid(source, *header, rows)


def worksheets(path: Path, content: BinaryIO | None = None) -> Iterator[tuple[str, NumberedRows]]:
    """Each worksheet's name for messages, and its rows, which must be read before the next worksheet."""
    with _reading_workbook(path), nullcontext(content) if content else path.open("rb") as stream:
        sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            yield f"{path}[{sheet.title}]" if len(sheets) > 1 else str(path), _sheet_rows(path, sheet)


def _sheet_rows(path: Path, sheet: Any) -> NumberedRows:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    with _reading_workbook(path):
        yield from enumerate(([cell_text(value) for value in row] for row in sheet.values), 1)


@contextmanager
def _reading_workbook(path: Path) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, IsADirectoryError):
        raise CollocError(f"{path}: no such file. Check the path.") from None
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise CollocError(f"{path}: not a readable workbook ({error}). Save it again as xlsx or CSV.") from None


def text_grid(source: str, lines: Iterator[str], likely: str = "") -> list[CellGrid]:
    """The table in some text, whose columns are not known, though one is `likely`. Its rows fit the separator best."""
    top = list(islice(lines, 20 * HEADER_SEARCH_ROWS))
    found = []
    for separator in _SEPARATORS:
        reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
        rows = [(reader.line_num, cells) for cells in islice(reader, HEADER_SEARCH_ROWS) if _reach(cells)]
        if rows:
            number, headers = rows[place := _header_place([cells for _, cells in rows], likely)]
            even = sum(len(cells) == len(headers) for _, cells in rows[place:])
            is_table = len(headers) > 1 and 2 * even > len(rows)
            is_named = column_key(likely) in map(column_key, headers) and bool(likely)
            rank = (is_named, is_table, even, len(headers)) if is_table or len(headers) == 1 else (is_named,)
            found.append((rank, number, headers, separator))
    if not found:
        return []
    _, number, headers, separator = max(found, key=lambda option: option[0])
    return [_below(source, top, lines, number, headers, separator)]


def sheet_grids(name: str, content: BinaryIO | None = None, likely: str = "") -> Iterator[CellGrid]:
    """The table of each worksheet that is not empty, whatever its columns."""
    for source, rows in worksheets(Path(name), content):
        if top := [row for row in islice(rows, HEADER_SEARCH_ROWS) if _reach(row[1])]:
            place = _header_place([cells for _, cells in top], likely)
            yield CellGrid(source, *top[place], chain(top[place + 1 :], rows))


def _header_place(rows: list[Sequence[str]], likely: str) -> int:
    """The first row that reaches as far to the right as most do, which a title does not."""
    usual = max(Counter(map(_reach, rows)).items(), key=lambda item: (item[1], item[0]))[0]
    return next(
        place
        for place, cells in enumerate(rows)
        if _reach(cells) >= usual or (likely and column_key(likely) in map(column_key, cells))
    )


def _reach(cells: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip(PADDING)), default=0)


def even_rows(grid: CellGrid) -> NumberedRows:
    """The rows, each as wide as the header."""
    width = len(grid.headers)
    for number, cells in grid.rows:
        # A note to the right of a sheet's last column shifts nothing, unlike a stray separator in a text file.
        if len(cells) > width and grid.separator and "".join(cells[width:]).strip(PADDING):
            raise CollocError(
                f"{grid.source}:{number}: the row has more cells than the header's {width}. "
                f"Put quotes around a cell that contains {grid.separator!r}, or name every column."
            )
        yield number, cells if len(cells) == width else [*cells, *[""] * width][:width]


def cell_text(value: object) -> str:
    """A typed cell as a spreadsheet shows it; dates are ISO."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, float):
        return str(value).removesuffix(".0").removesuffix("nan")
    return "" if value is None else str(value).replace("\0", "")
