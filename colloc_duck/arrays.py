"""Converts between Arrow and Python or NumPy. PyArrow's own ways import pandas, which doubles a quick command."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from numbers import Integral, Real
from typing import Any

import numpy as np
import pyarrow as pa

_KINDS: list[tuple[Any, pa.DataType]] = [
    ((bool, np.bool_), pa.bool_()),
    (Integral, pa.int64()),
    (Real, pa.float64()),
    ((str, Real), pa.string()),
]


def array_of(values: Any, kind: pa.DataType | None = None) -> pa.Array:
    """An array of the type `kind`, or of the one that the values have. None is null."""
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return values.cast(kind or values.type)
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        array = _from_numpy(values, None)
        return array if kind in (None, array.type) else array.cast(kind)
    values = list(values)
    if kind is None and (kind := _kind_of(values)) == pa.string():
        values = [None if value is None else str(value) for value in values]
    valid = _bits(np.array([value is not None for value in values], bool)) if None in values else None
    if kind == pa.string():
        texts = [(value or "").encode() for value in values]
        return pa.Array.from_buffers(kind, len(values), [valid, _offsets(texts), pa.py_buffer(b"".join(texts))])
    if kind and pa.types.is_list(kind):
        lists = [value or () for value in values]
        items = array_of(chain.from_iterable(lists), kind.value_type)
        return pa.Array.from_buffers(kind, len(values), [valid, _offsets(lists)], children=[items])
    if kind and (pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind)):
        return _from_numpy(np.array([0 if value is None else value for value in values], kind.to_pandas_dtype()), valid)
    return pa.array(values, kind) if any(value is not None for value in values) else pa.nulls(len(values), kind)


def table_of(**columns: Any) -> pa.Table:
    """A table with these columns."""
    return pa.table({name: array_of(values) for name, values in columns.items()})


def table_of_rows(rows: Iterable[Sequence[Any]], kinds: Mapping[str, pa.DataType]) -> pa.Table:
    """A table of tuples, with the name and the type of each column."""
    columns = list(zip(*rows, strict=True)) or [()] * len(kinds)
    return pa.table({name: array_of(values, kinds[name]) for name, values in zip(kinds, columns, strict=True)})


def numbers_of(column: pa.ChunkedArray, kind: pa.DataType | None = None) -> np.ndarray:
    """A column without nulls, as the type `kind` or as its own."""
    kind = kind or (pa.int8() if column.type == pa.bool_() else column.type)
    column = column if kind == column.type else column.cast(kind)
    return np.concatenate([np.empty(0, column.type.to_pandas_dtype()), *map(np.from_dlpack, column.chunks)])


class Buffers(dict[str, np.ndarray]):
    """Arrays that serve one piece of a text after another, since fresh memory costs more than filling it."""

    def array(self, name: str, length: int, kind: Any, kept: int = 0) -> np.ndarray:
        """The first `kept` items are as they were left."""
        if name not in self or len(self[name]) < length:
            earlier, self[name] = self.get(name, np.empty(0, kind)), np.empty(length + length // 2, kind)
            self[name][:kept] = earlier[:kept]
        return self[name][:length]

    def numbers(self, name: str, column: pa.ChunkedArray) -> np.ndarray:
        """Like `numbers_of`, for a column that has rows."""
        parts = list(map(np.from_dlpack, column.chunks))
        return np.concatenate(parts, out=self.array(name, len(column), parts[0].dtype))


def reuse_memory() -> None:
    """Freeing one large block makes glibc keep later ones up to its size, instead of faulting fresh pages in."""
    np.empty(31 << 20, np.uint8)


def _kind_of(values: Sequence[Any]) -> pa.DataType | None:
    """The narrowest type that holds all these values, if they are of a plain kind."""
    types = set(map(type, values)) - {type(None)}
    if types == {list}:
        items = _kind_of(list(chain.from_iterable(filter(None, values))))
        return items and pa.list_(items)
    return next((kind for held, kind in _KINDS if types and all(issubclass(each, held) for each in types)), None)


def _bits(flags: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _offsets(items: Sequence[Sequence[Any]]) -> pa.Buffer:
    return pa.py_buffer(np.cumsum([0, *map(len, items)]).astype(np.int32))


def _from_numpy(values: np.ndarray, valid: pa.Buffer | None) -> pa.Array:
    data = _bits(values) if values.dtype == bool else pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [valid, data])
