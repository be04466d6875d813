"""The tables and word lists that users bring, as columns of clean text.

    table = read_table(path, ["base", "collocate"])
    table["base"]                      # the cells, as text
    table.numbers("frequency")         # a float array, NaN where empty
    for place, row in table.records(): # "list.csv:17", {"base": ..., "collocate": ...}

Columns go by their key: the header in lower case, with underscores for spaces and hyphens.
"""

import io
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import numbers_of
from colloc_duck.errors import CollocError
from colloc_duck.grids import (
    FENCE,
    FORMULA,
    PADDING,
    CellGrid,
    HeaderFinder,
    NoHeader,
    cell_text,
    even_rows,
    sheet_grids,
    text_grid,
    text_grids,
    workbook_grids,
    worksheets,
)
from colloc_duck.grids import column_key as column_key
from colloc_duck.text_files import read_text

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_FORMATS = (".xls", ".ods", ".numbers", ".parquet", ".json", ".gz", ".zip")
_NO_NUMBER = r"^(|na|n/a|#n/a|null|none|-|_)$"
_LIKE_NUMBER = r"^[+-]?(inf(inity)?|[.,]?[0-9][0-9.,]*(e[+-]?[0-9]+)?)$"
_NUMBER = r"^[+-]?(nan|inf(inity)?|([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?)$"


@dataclass(frozen=True)
class Table:
    """The non-empty rows below a header. Every cell is NFC text without padding; an empty cell is ""."""

    source: str
    frame: pa.Table
    row_numbers: pa.ChunkedArray
    headers: dict[str, str]
    """Each column's key, and its header as the file spells it."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __contains__(self, column: str) -> bool:
        return column in self.headers

    def __getitem__(self, column: str) -> list[str]:
        return self.frame[column].to_pylist()

    def place(self, index: int) -> str:
        """Where a row stands in its file, to begin an error message with."""
        return f"{self.source}:{self.row_numbers[index]}"

    def records(self) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row's place and cells."""
        return zip(map(self.place, range(len(self))), self.frame.to_pylist(), strict=True)

    def require_filled(self, *columns: str) -> None:
        """Refuse an empty cell in any of these columns."""
        for column in columns:
            if (empty := _first(pc.invert(_filled(self.frame[column])))) is not None:
                raise CollocError(f"{self.place(empty)}: {column} is empty. Fill it in, or remove the row.")

    def is_numeric(self, column: str) -> bool:
        """Whether most of a column's first filled cells are numbers."""
        text = _number_text(self.frame[column].filter(_filled(self.frame[column]))[:1000])
        return 2 * _count(text, _LIKE_NUMBER) > len(text) - _count(text, "^nan$")

    def numbers(self, column: str) -> np.ndarray:
        """A column as floats, with a decimal point or comma. Empty cells and NA are NaN."""
        if not self._has_decimal_commas:
            with suppress(pa.ArrowInvalid):
                return numbers_of(self.frame[column], pa.float64())
        text = self._with_decimal_point(column, _number_text(self.frame[column]))
        if (bad := _first(pc.invert(pc.match_substring_regex(text, _NUMBER)))) is not None:
            raise CollocError(
                f"{self.place(bad)}: {self[column][bad]!r} in the column {self.headers[column]} "
                "is not a number. Correct it, or leave the cell empty."
            )
        return numbers_of(text, pa.float64())

    @cached_property
    def _has_decimal_commas(self) -> bool:
        return any(_count(cells[:1000], r"^-?[0-9.]+,([0-9]{1,2}|[0-9]{4,})$") for cells in self.frame.columns)

    def _with_decimal_point(self, column: str, text: pa.ChunkedArray) -> pa.ChunkedArray:
        """Tell a column's decimal mark from its thousands mark, or refuse to guess."""
        for mark, other in ((",", "."), (".", ",")):
            has_mark = pc.match_substring(text, mark)
            marked = text.filter(has_mark)
            grouped = rf"^[+-]?[1-9][0-9]{{0,2}}([{mark}][0-9]{{3}})+([{other}][0-9]+)?$"
            if not len(marked) or _count(marked, grouped) < len(marked):
                continue
            if _count(text, f"[{other}]"):
                if mark == "," or _count(marked, f"[{other}]"):
                    text = pc.replace_substring(text, mark, "")
                    break
            elif _count(marked, f"[{mark}].*[{mark}]"):
                text = pc.replace_substring(text, mark, "")
                break
            elif len(marked) + _count(text, "^nan$") < len(text) and (mark == "," or self._has_decimal_commas):
                raise CollocError(
                    f"{self.place(_first(has_mark) or 0)}: '{marked[0]}' in the column {self.headers[column]} may "
                    "be thousands or decimals. Save the column without thousands separators, or with four decimals."
                )
        return pc.replace_substring(text, ",", ".")


def read_tables(
    path: str | Path, required: Sequence[str], *, aliases: Mapping[str, str] | None = None, encoding: str | None = None
) -> list[Table]:
    """Read a text table, or every sheet of a workbook, that has a header with the required columns.

    `aliases` maps other keys to the wanted ones, such as {"lang": "language"}.
    """
    path, finder = Path(path), HeaderFinder(required, aliases)
    grids: Iterable[CellGrid]
    if path.suffix.lower() in _WORKBOOKS:
        grids = workbook_grids(path, finder) if required else islice(sheet_grids(str(path)), 1)
    else:
        lines = _lines(path, encoding)
        grids = text_grids(str(path), lines, finder) if required else text_grid(str(path), lines)
    if not (tables := [_table(grid, finder) for grid in grids]):
        raise NoHeader(str(path), finder)
    return tables


def read_table(
    path: str | Path, required: Sequence[str], *, aliases: Mapping[str, str] | None = None, encoding: str | None = None
) -> Table:
    """Read the one table of a file that has a header with the required columns."""
    first, *others = read_tables(path, required, aliases=aliases, encoding=encoding)
    if others:
        raise CollocError(f"{first.source} and {others[0].source} both have the columns. Keep only one such sheet.")
    return first


def table_of(rows: Any, required: Sequence[str], *, aliases: Mapping[str, str] | None = None) -> Table:
    """A table from a pandas, Polars or Arrow frame, a dictionary of columns, or a list of dictionaries."""
    if hasattr(rows, "iloc"):  # Arrow would refuse pandas's mixed columns, and make a column of its index.
        columns = rows.to_dict("list")
    elif hasattr(rows, "__arrow_c_stream__"):
        columns = pa.table(rows).to_pydict()
    elif isinstance(rows, Mapping):
        columns = rows
    else:
        rows = list(rows)
        columns = {name: [row.get(name) for row in rows] for name in dict.fromkeys(key for row in rows for key in row)}
    finder, headers = HeaderFinder(required, aliases), list(map(str, columns))
    if not finder.find(iter([(1, headers)])):
        raise CollocError(f"The rows lack {', '.join(finder.missing)}. They need the columns {', '.join(required)}.")
    cells = zip(*(map(cell_text, values) for values in columns.values()), strict=True)
    return _table(CellGrid("row", 0, headers, enumerate(cells, 1)), finder)


def read_words(path: str | Path, *, encoding: str | None = None) -> list[str]:
    """Read a list without a header: one entry a line, or a workbook's first column. Repeats are dropped."""
    path = Path(path)
    cells: Iterable[str]
    if path.suffix.lower() in _WORKBOOKS:
        cells = [row[0] for _, rows in islice(worksheets(path), 1) for _, row in rows if row]
    else:
        cells = _lines(path, encoding)
    words = _cleaned(cells, guarded=path.suffix.lower() in (".csv", ".tsv")).to_pylist()
    return [word for word in dict.fromkeys(words) if word and not word.startswith(FENCE)]


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise CollocError(f"{path}: tables are not read from {path.suffix} files. Save it as CSV, TSV or xlsx.")
    return io.StringIO(read_text(path, encoding, can_name_encoding=True))


def _table(grid: CellGrid, finder: HeaderFinder) -> Table:
    headers = _cleaned(grid.headers, guarded=grid.separator is not None)
    numbers, *columns = _columns(grid)
    wanted = reduce(pc.or_, map(_filled, columns))
    if _count(headers, ".") > 1:  # Files joined with `cat` repeat their header.
        wanted = pc.and_(wanted, reduce(pc.or_, map(pc.not_equal, columns, headers)))
    cells, spellings = {}, {}
    for column, key, header in zip(columns, finder.keys(headers.to_pylist()), headers.to_pylist(), strict=True):
        if key in cells and key in finder.required:
            raise CollocError(f"{grid.source}:{grid.header_row}: two columns are named {key}. Rename or remove one.")
        while key in cells:
            key, header = key + "_2", header + "_2"
        if key:
            cells[key], spellings[key] = column.filter(wanted), header
    return Table(grid.source, pa.table(cells), numbers.filter(wanted).cast(pa.int64()), spellings)


def _columns(grid: CellGrid) -> list[pa.ChunkedArray]:
    """The row numbers, then the cells under each header."""
    width, rows = len(grid.headers), even_rows(grid)
    chunks: list[list[pa.Array]] = [[] for _ in range(width + 1)]
    while cells := [cell for number, row in islice(rows, 50_000) for cell in (str(number), *row)]:
        for index, column in enumerate(chunks):
            column.append(_cleaned(cells[index :: width + 1], guarded=grid.separator is not None))
    return [pa.chunked_array(column, pa.string()) for column in chunks]


def _cleaned(cells: Iterable[str], guarded: bool) -> pa.Array:
    """NFC text without padding. If `guarded`, also without the apostrophe that keeps a spreadsheet from running it."""
    # No cell has a NUL. Splitting one text is quicker than `pa.array`, which also imports pandas.
    text = unicodedata.normalize("NFC", "\0".join(cells)).encode(errors="replace")
    ends = np.array([0, len(text)], np.int32)
    whole = pa.StringArray.from_buffers(1, pa.py_buffer(ends), pa.py_buffer(text))
    trimmed = pc.utf8_trim(pc.split_pattern(whole, "\0").flatten(), PADDING)
    return pc.replace_substring_regex(trimmed, f"^'({FORMULA})", r"\1") if guarded and b"'" in text else trimmed


def _number_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cells without digit-group spaces and typographic signs; nan where a number is missing."""
    text = pc.replace_substring_regex(pc.utf8_lower(cells), "[ \u00a0\u202f'’]", "")
    return pc.replace_substring_regex(pc.replace_substring(text, "\u2212", "-"), _NO_NUMBER, "nan", max_replacements=1)


def _filled(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.binary_length(cells).cast(pa.bool_())


def _count(cells: pa.Array | pa.ChunkedArray, pattern: str) -> int:
    return pc.sum(pc.match_substring_regex(cells, pattern), min_count=0).as_py()


def _first(flags: pa.ChunkedArray) -> int | None:
    return flags.to_pylist().index(True) if pc.any(flags).as_py() else None
