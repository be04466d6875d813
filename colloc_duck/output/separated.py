"""Writes CSV and TSV a column at a time, with quotes only where they are needed. `pyarrow.csv` quotes all text."""

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import partial
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import array_of
from colloc_duck.grids import FORMULA
from colloc_duck.pools import map_ahead

_TEXT = pa.large_string()
_THREADS = min(pa.cpu_count(), 8)
_OPENS_FORMULA = np.array([bool(re.match(FORMULA, chr(byte) + "=")) for byte in range(256)])


def write_separated(batches: Iterable[Sequence[pa.Array]], stream: BinaryIO, separator: str, raw: bool) -> None:
    """Write columns of text, numbers and booleans. Unless `raw`, text like a formula gets an apostrophe."""
    # Batches are spelled out on other threads while the query makes the next.
    with ThreadPoolExecutor(_THREADS) as pool:
        spell = partial(_lines, separator=separator, raw=raw)
        stream.writelines(map_ahead(pool, spell, filter(None, batches), _THREADS))


def _lines(columns: Sequence[pa.Array], separator: str, raw: bool) -> pa.Buffer:
    between, end, nothing = array_of([separator, "\n", ""]).cast(_TEXT)
    *others, last = (_cells(column, separator, raw) for column in columns)
    last = pc.binary_join_element_wise(last, nothing, end, null_handling="replace")
    lines = pc.binary_join_element_wise(*others, last, between, null_handling="replace")
    return lines.buffers()[2][: _offsets(lines)[-1]]


def _cells(column: pa.Array, separator: str, raw: bool) -> pa.Array:
    text = column.cast(_TEXT)
    if pa.types.is_floating(column.type):
        return _respelled(text, _unlike_python(column), _float_text)
    if pa.types.is_decimal(column.type) and column.type.scale:
        return _respelled(text, pc.match_substring(text, "E"), lambda cell: f"{Decimal(cell):f}")
    if column.type not in (pa.string(), _TEXT):
        return text
    needs_quotes, is_formula = re.compile(f'^$|["\r\n{separator}]').search, re.compile(FORMULA).match

    def protected(cell: str) -> str:
        cell = "'" + cell if not raw and is_formula(cell) else cell
        return '"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell

    return _respelled(text, _unsafe(text, separator), protected)


def _unsafe(text: pa.Array, separator: str) -> pa.Array:
    """The cells that may need quotes or an apostrophe. Comparing bytes is far quicker than a regular expression."""
    offsets = _offsets(text)
    data = np.append(np.frombuffer(text.buffers()[2], np.uint8)[offsets[0] : offsets[-1]], np.uint8(0))
    offsets = offsets - offsets[0]
    unsafe = _OPENS_FORMULA[data[offsets[:-1]]] | (offsets[:-1] == offsets[1:])
    for character in f'"\r\n{separator}'.encode():
        unsafe[np.searchsorted(offsets, np.flatnonzero(data == character), "right") - 1] = True
    return array_of(unsafe)


def _offsets(text: pa.Array) -> np.ndarray:
    return np.frombuffer(text.buffers()[1], np.int64, text.offset + len(text) + 1)[text.offset :]


def _unlike_python(column: pa.Array) -> pa.Array:
    """The floats that Arrow writes without their `.0`, or on the other side of where we begin to use exponents."""
    kind, low, high = (np.float64, 1e-5, 1e16) if column.type == pa.float64() else (np.float32, 1e-6, 1e13)
    with np.errstate(invalid="ignore"):
        size = np.abs(np.frombuffer(column.buffers()[1], kind, column.offset + len(column))[column.offset :])
        is_large_or_whole = ((size >= 1e10) | (size == np.floor(size))) & (size < high)
        return array_of(is_large_or_whole | ((size >= 1e-6) & (size < low)) | np.isnan(size))


def _float_text(cell: str) -> str:
    return repr(float(cell)).replace("e-0", "e-").replace("nan", "NaN")


def _respelled(text: pa.Array, chosen: pa.Array, spell: Callable[[str], str]) -> pa.Array:
    """Python rewrites the few distinct cells that need it."""
    if not chosen.true_count:
        return text
    distinct = text.filter(chosen).dictionary_encode()
    spellings = array_of(map(spell, distinct.dictionary.to_pylist()), pa.string()).cast(_TEXT)
    return pc.replace_with_mask(text, chosen, spellings.take(distinct.indices))
