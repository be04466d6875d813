"""Picking and grouping the rows of Arrow tables, where SQL would be a detour. A null matches a null."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import array_of

Row = dict[str, Any]


def among(column: pa.ChunkedArray, values: Iterable[Any]) -> pa.ChunkedArray:
    """Whether each cell is one of these values."""
    return pc.is_in(column, array_of(values, column.type))


def rows_where(table: pa.Table, **wanted: Any) -> list[Row]:
    """The rows that have these values."""
    for column, value in wanted.items():
        table = table.filter(among(table[column], [value]))
    return table.to_pylist()


def partition(rows: Iterable[Row], *columns: str) -> dict[tuple[Any, ...], list[Row]]:
    """The rows that agree in these columns, in the order in which the groups first appear."""
    parts: dict[tuple[Any, ...], list[Row]] = {}
    for row in rows:
        parts.setdefault(tuple(row[column] for column in columns), []).append(row)
    return parts


def group_numbers(table: pa.Table, *columns: str) -> np.ndarray:
    """The same for a long table: each row's group, numbered from 0."""
    numbers = np.zeros(len(table), np.int64)
    for column in columns:
        numbers = _codes(array_of(numbers * len(table) + _codes(table[column].combine_chunks())))
    return numbers


def places_by(table: pa.Table, *columns: str) -> dict[tuple[Any, ...], np.ndarray]:
    """The places of each group's rows, under the values that they share."""
    numbers = group_numbers(table, *columns)
    groups = np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers)))[:-1]
    return {tuple(table[column][places[0]].as_py() for column in columns): places for places in groups}


def with_columns(table: pa.Table, /, **columns: pa.Array) -> pa.Table:
    """The table with these columns added, or put in the place of their namesakes."""
    return pa.table(dict(zip(table.column_names, table.columns, strict=True)) | columns)


def with_numbers(table: pa.Table, column: str = "place") -> pa.Table:
    """The table with a column that numbers its rows from 0, by which SQL can keep their order."""
    return table.append_column(column, array_of(np.arange(len(table))))


def _codes(values: pa.Array) -> np.ndarray:
    return np.from_dlpack(values.dictionary_encode(null_encoding="encode").indices).astype(np.int64)
