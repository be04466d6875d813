"""Read labelled lists, and lists of collocations alone."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.ingest.tables import Table, read_tables, table_of

KEY = ("language", "relation", "base", "base_pos", "collocate", "collocate_pos", "headword")
TEXT_COLUMNS = (*KEY, "lexical_function")
LABELLED = ("relation", "base", "collocate", "label")
DUPLICATES = ("merge", "first", "keep")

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
            tables += read_tables(source, required, aliases=_ALIASES, encoding=encoding or "utf-8")
        except CollocError as error:
            if " lacks label. " in str(error):
                raise CollocError(f"{error} If it lists only collocations, pass --positives-only.") from None
            raise
    if positives_only and (labelled := [table for table in tables if "label" in table]):
        raise CollocError(f"{labelled[0].source} has a label column. Leave out --positives-only, or remove the column.")
    known = {*TEXT_COLUMNS, "label"} if numbers else {key for table in tables for key in table.headers}
    numeric = {
        key: header for table in tables for key, header in table.headers.items()
        if key not in known and table.is_numeric(key)
    }  # fmt: skip
    rows = pl.concat([_rows(table, required, numeric) for table in tables], how="diagonal")
    if rows.is_empty():
        raise CollocError(f"{tables[0].source}: there are no rows below the header.")
    return rows.to_arrow(compat_level=pl.CompatLevel.oldest())


def numeric_columns(rows: pa.Table) -> list[str]:
    """A list's own scores."""
    return [column for column in rows.column_names if column not in (*TEXT_COLUMNS, "label", PLACE)]


def without_duplicates(rows: pl.DataFrame, rule: str) -> pl.DataFrame:
    """Keep the `first` of a candidate's rows, or `keep` them all. `merge` is `first`, but the labels must agree."""
    if rule not in DUPLICATES:
        raise CollocError(f"Unknown --duplicates {rule!r}. Use one of {', '.join(DUPLICATES)}.")
    if rule == "keep":
        return rows
    first = rows.unique(KEY, keep="first", maintain_order=True)
    if rule == "merge" and len(first) < len(rows):
        clashes = rows.join(first, KEY, nulls_equal=True, maintain_order="left", suffix=" first")
        for row in clashes.filter(pl.col("label") != pl.col("label first")).head(1).iter_rows(named=True):
            raise CollocError(
                f"{row[PLACE]}: {row['base']} + {row['collocate']} ({row['relation']}) has the opposite label at "
                f"{row[PLACE + ' first']}. Correct one, or pass --duplicates first or --duplicates keep."
            )
    return first


def _rows(table: Table, required: Sequence[str], numeric: dict[str, str]) -> pl.DataFrame:
    table.require_filled(*required)
    rows = pl.DataFrame(table.frame).select(
        (pl.col(column).replace("", None) if column in table else pl.lit(None, pl.String)).alias(column)
        for column in TEXT_COLUMNS
    ) if len(table) else pl.DataFrame(schema=dict.fromkeys(TEXT_COLUMNS, pl.String))  # fmt: skip
    rows = rows.with_columns((f"{table.source}:" + pl.Series(table.row_numbers).cast(pl.String)).alias(PLACE))
    rows = rows.with_columns(pl.col("language").str.to_lowercase())
    if "headword" in table:
        sides = {"": None} | {side: side for side in SIDES}
        rows = rows.with_columns(_decoded(table, "headword", sides, pl.String, "Use base or collocate."))
    if "label" in required:
        rows = rows.with_columns(_decoded(table, "label", _LABELS, pl.Boolean, "Use 1 or 0, yes or no, true or false."))
    return rows.with_columns(pl.Series(header, table.numbers(key)) for key, header in numeric.items() if key in table)


def _decoded(table: Table, column: str, meanings: dict, kind: type[pl.DataType], cure: str) -> pl.Series:
    cells = pl.Series(column, table.frame[column]).str.to_lowercase()
    if len(unknown := (~cells.is_in(list(meanings))).arg_true()):
        raise CollocError(f"{table.place(unknown[0])}: the {column} is {table[column][unknown[0]]!r}. {cure}")
    return cells.replace_strict(meanings, return_dtype=kind)
