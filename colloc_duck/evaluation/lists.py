"""Read labelled lists, and lists of collocations alone."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import array_of
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.evaluation.rows import among
from colloc_duck.grids import NoHeader
from colloc_duck.ingest.tables import Table, read_tables, table_of
from colloc_duck.voice import option
from colloc_duck.warehouse.templates import KEY, LEMMA_KEY

TEXT_COLUMNS = ("language", *KEY, "headword", "lexical_function")
LABELLED = (*LEMMA_KEY, "label")

ListSource = Any
"""A path, a data frame or a list of dictionaries."""

_ALIASES = {"lang": "language"}
_LABELS = {
    **dict.fromkeys(["1", "1.0", "1,0", "1.00", "1,00", "yes", "y", "true"], True),
    **dict.fromkeys(["0", "0.0", "0,0", "0.00", "0,00", "no", "n", "false"], False),
}
PLACE = " place"  # No header begins with a space.


def read_list(
    sources: Sequence[ListSource],
    required: Sequence[str],
    *,
    numbers: bool = True,
    positives_only: bool = False,
    encoding: str | None = None,
) -> pa.Table:
    """The rows of these tables: TEXT_COLUMNS, each row's PLACE, `label` if it is required, and any numeric columns."""
    tables = []
    for source in sources:
        if not isinstance(source, str | Path):
            tables.append(table_of(source, required, aliases=_ALIASES))
            continue
        try:
            tables += read_tables(source, required, aliases=_ALIASES, encoding=encoding)
        except NoHeader as error:
            if error.lacking == ["label"]:
                raise CollocError(
                    f"{error} If it lists only collocations, pass {option('positives_only', True)}."
                ) from None
            raise
    if positives_only and (labelled := [table for table in tables if "label" in table]):
        cure = f"Leave out {option('positives_only', True)}, or remove the column."
        raise CollocError(f"{labelled[0].source} has a label column. {cure}")
    known = {*TEXT_COLUMNS, "label"} if numbers else {key for table in tables for key in table.headers}
    numeric = {
        key: header for table in tables for key, header in table.headers.items()
        if key not in known and table.is_numeric(key)
    }  # fmt: skip
    rows = pa.concat_tables([_rows(table, required, numeric) for table in tables], promote_options="default")
    if not len(rows):
        raise CollocError(f"{tables[0].source}: there are no rows below the header.")
    return rows


def numeric_columns(rows: pa.Table) -> list[str]:
    """A list's own scores."""
    return [column for column in rows.column_names if column not in (*TEXT_COLUMNS, "label", PLACE)]


def text_columns(rows: pa.Table) -> dict[str, pa.ChunkedArray]:
    """All of TEXT_COLUMNS, with nulls for those that the rows lack."""
    blank = pa.nulls(len(rows), pa.string())
    return {column: rows[column] if column in rows.column_names else blank for column in TEXT_COLUMNS}


def _rows(table: Table, required: Sequence[str], numeric: dict[str, str]) -> pa.Table:
    table.require_filled(*required)
    columns = {
        name: pc.if_else(among(cells, [""]), pa.NULL, cells) for name, cells in text_columns(table.frame).items()
    }
    columns["language"] = pc.utf8_lower(columns["language"])
    columns[PLACE] = pc.utf8_replace_slice(table.row_numbers.cast(pa.string()), 0, 0, f"{table.source}:")
    if "headword" in table:
        sides = {"": None} | {side: side for side in SIDES}
        columns["headword"] = _decoded(table, "headword", sides, "Use base or collocate.")
    if "label" in required:
        columns["label"] = _decoded(table, "label", _LABELS, "Use 1 or 0, yes or no, true or false.")
    return pa.table(columns | {header: array_of(table.numbers(key)) for key, header in numeric.items() if key in table})


def _decoded(table: Table, column: str, meanings: Mapping[str, Any], cure: str) -> pa.ChunkedArray:
    found = pc.index_in(pc.utf8_lower(table.frame[column]), array_of(meanings))
    if found.null_count:
        row = found.to_pylist().index(None)
        raise CollocError(f"{table.place(row)}: the {column} is {table[column][row]!r}. {cure}")
    return array_of(meanings.values()).take(found)
