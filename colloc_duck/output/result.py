"""Rows that a command or a method returns."""

from __future__ import annotations

import html
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from colloc_duck.lazy import lazy_imports
from colloc_duck.output.guard import Guard, current_guard, protecting
from colloc_duck.output.replacing import replacing

with lazy_imports():
    import pandas as pd
    import pyarrow as pa

    from colloc_duck.arrays import array_of
    from colloc_duck.output import writers

_PREVIEW = 50


class Result:
    """Rows, and `notices` about them. It has a length, and a loop gives each row. A streamed one can be read once."""

    def __init__(self, rows: pa.Table | pa.RecordBatchReader, notices: Iterable[str] = ()) -> None:
        self._rows = rows
        self.notices = list(notices)
        self.guard: Guard = current_guard()

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, Any]], columns: Sequence[str] = (), notices: Iterable[str] = ()) -> Result:
        """A result from Python values. `columns` chooses and orders them, and names them if there are no rows."""
        names = columns or (list(rows[0]) if rows else [])
        return cls(pa.table({name: array_of(row.get(name) for row in rows) for name in names}), notices)

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._rows.schema.names

    def arrow(self) -> pa.Table:
        """The rows as an Arrow table."""
        if isinstance(self._rows, pa.RecordBatchReader):
            self._rows = self._rows.read_all()
        return self._rows

    def fetched(self) -> Result:
        """This result with all its rows in memory, so that it no longer holds the file open."""
        self.arrow()
        return self

    def guarded(self, guard: Guard) -> Result:
        """This result, made after its operation has ended, with that operation's guard."""
        self.guard |= guard
        return self

    def batches(self) -> pa.RecordBatchReader:
        """The rows a piece at a time."""
        return self._rows if isinstance(self._rows, pa.RecordBatchReader) else self._rows.to_reader(1 << 17)

    def df(self) -> pd.DataFrame:
        """The rows as a pandas frame."""
        return self.arrow().to_pandas(maps_as_pydicts="strict")

    def rows(self) -> list[dict[str, Any]]:
        """The rows as dictionaries."""
        return self.arrow().to_pylist(maps_as_pydicts="strict")

    def save(self, path: str | Path, format: str | None = None, raw: bool = False) -> None:
        """Write a file in the format that its extension names: csv, tsv, json, parquet or xlsx."""
        format = writers.format_of(Path(path), format)
        with protecting(self.guard), replacing(Path(path)) as draft, draft.open("wb") as stream:
            if format in ("csv", "tsv"):
                stream.write(BOM_UTF8)  # Without it, Excel garbles accents.
            self.write(stream, format, raw)

    def write(self, stream: BinaryIO, format: str, raw: bool = False) -> None:
        """Write to a stream. `raw` leaves formula-like text in CSV and TSV as it is."""
        if format == "table":
            stream.writelines(f"{line}\n".encode() for line in self.lines())
        else:
            writers.write(self.batches(), stream, format, raw)

    def lines(self) -> Iterator[str]:
        """The rows laid out for a terminal."""
        return writers.table_lines(self.arrow())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows())

    def __len__(self) -> int:
        return self.arrow().num_rows

    def _footer(self) -> list[str]:
        return [f"The first {_PREVIEW} of {len(self):,} rows."] * (len(self) > _PREVIEW) + self.notices

    def __repr__(self) -> str:
        return "\n".join([*writers.table_lines(self.arrow().slice(0, _PREVIEW)), *self._footer()])

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return "<tr>" + "".join(f'<{tag} dir="auto">{html.escape(cell)}</{tag}>' for cell in cells) + "</tr>"

        columns = writers.displayed(self.arrow().slice(0, _PREVIEW))
        body = "".join(row("td", cells) for cells in zip(*columns, strict=True))
        footer = "".join(f"<p>{html.escape(line)}</p>" for line in self._footer())
        return f"<table><thead>{row('th', self.columns)}</thead><tbody>{body}</tbody></table>{footer}"
