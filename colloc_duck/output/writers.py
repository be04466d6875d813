"""Writes rows as a table, CSV, TSV, JSON, Parquet or a spreadsheet."""

import io
import json
import math
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.errors import CollocError, unknown
from colloc_duck.lazy import lazy_imports
from colloc_duck.voice import option

with lazy_imports():
    import xlsxwriter
    from pyarrow.parquet import ParquetWriter
    from rich.cells import cell_len

    from colloc_duck.output.separated import write_separated

FORMATS = ("table", "csv", "tsv", "json", "parquet", "xlsx")
XLSX_ROWS = 1_048_576
XLSX_CELL = 32_767
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def format_of(path: Path, format: str | None) -> str:
    """The format asked for, else the one that the extension names."""
    name = (format or path.suffix.lstrip(".").replace("txt", "table")).lower()
    if name not in FORMATS:
        if format:
            raise unknown("format", format, FORMATS)
        raise CollocError(f"{path}: end the name in .csv, .tsv, .json, .parquet or .xlsx, or pass {option('format')}.")
    return name


@contextmanager
def workbook(stream: BinaryIO, **options: bool) -> Iterator[Any]:
    """An XlsxWriter workbook, for which a full disk is an OSError and leaves nothing behind."""
    # Zipped in memory: an archive that failed on disk tries again, aloud, when it is collected.
    content = _Lasting()
    with tempfile.TemporaryDirectory() as folder:
        book = xlsxwriter.Workbook(content, {"tmpdir": folder, **options})
        try:
            yield book
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():
                for file in filter(None, (sheet.row_data_fh, sheet.fh)):
                    with suppress(OSError):
                        file.close()
    stream.write(content.getbuffer())


class _Lasting(io.BytesIO):
    def close(self) -> None:
        """An abandoned archive still writes its end here."""


def write(batches: pa.RecordBatchReader, stream: BinaryIO, format: str, raw: bool = False) -> None:
    """Write rows to a stream, in any format but `table`."""
    if format in ("csv", "tsv"):
        header = [array_of([name]) for name in batches.schema.names]
        body = (list(map(_flat, batch.columns)) for batch in batches if batch.num_rows)
        write_separated(chain([header], body), stream, "," if format == "csv" else "\t", raw)
    else:
        {"json": _write_json, "parquet": _write_parquet, "xlsx": _write_xlsx}[format](batches, stream)


def _values(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    return column.to_pylist(maps_as_pydicts="strict")


def _plain(value: Any) -> Any:
    """A value that JSON has a type for."""
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, str | int | list | dict | None) else str(value)


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_plain) if isinstance(value, list | dict) else str(value)


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _flat(column: pa.Array) -> pa.Array:
    """A column of numbers, booleans or text."""
    if _is_number(column.type) or column.type in (pa.bool_(), pa.string(), pa.large_string()):
        return column
    return array_of([None if value is None else _text(value) for value in _values(column)], pa.string())


def _write_json(batches: pa.RecordBatchReader, stream: BinaryIO) -> None:
    stream.write(b"[")
    separator = "\n"
    for batch in batches:
        for row in zip(*map(_values, batch.columns), strict=True):
            record = dict(zip(batch.schema.names, map(_plain, row), strict=True))
            stream.write((separator + _text(record)).encode())
            separator = ",\n"
    stream.write(b"\n]\n")


def _write_parquet(batches: pa.RecordBatchReader, stream: BinaryIO) -> None:
    with ParquetWriter(stream, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)


def _write_xlsx(batches: pa.RecordBatchReader, stream: BinaryIO) -> None:
    kept, count = [], 0
    for batch in batches:
        kept.append(batch)
        if (count := count + batch.num_rows) >= XLSX_ROWS:
            raise CollocError(f"A spreadsheet holds {XLSX_ROWS - 1:,} rows. Write .csv or .parquet, or ask for fewer.")
    with workbook(stream, constant_memory=True) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(batches.schema.names):
            sheet.set_column(column, column, max(14, len(name) + 2))
            sheet.write_string(0, column, name, bold)
        rows = (row for batch in kept for row in zip(*map(_values, batch.columns), strict=True))
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(map(_plain, row)):
                if isinstance(value, int | float):
                    sheet.write(number, column, value)
                elif value is not None and sheet.write_string(number, column, _text(value)):
                    raise CollocError(f"Row {number} has text over a cell's {XLSX_CELL:,} characters. Write .csv.")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.2g}"
    text = "" if value is None else _text(value)
    # Control characters in a corpus must not reach the terminal.
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def displayed(table: pa.Table) -> list[list[str]]:
    """Each column as text for people to read."""
    return [[_cell(value) for value in _values(column)] for column in table.columns]


def table_lines(table: pa.Table) -> Iterator[str]:
    """Aligned columns under a header."""
    columns = []
    for field, cells in zip(table.schema, displayed(table), strict=True):
        cells = [_cell(field.name), *cells]
        lengths = [cell_len(cell) for cell in cells]
        width, right = max(lengths), _is_number(field.type)
        gaps = (" " * (width - length) for length in lengths)
        padded = [gap + cell if right else cell + gap for cell, gap in zip(cells, gaps, strict=True)]
        columns.append([padded[0], "─" * min(width, 100), *padded[1:]])
    return ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
