"""Reads and checks the lexicon files that a user brings."""

from collections.abc import Collection, Iterator
from pathlib import Path

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.errors import CollocError, unknown
from colloc_duck.ingest.tables import TABLE_SUFFIXES, read_tables
from colloc_duck.lexicon.shipped import COLUMNS, TEXT
from colloc_duck.lexicon.vocabulary import CLASSES, FUNCTIONS, KINDS, PATTERNS, WITH_PREPOSITION


def read_entries(path: Path, encoding: str | None = None) -> pa.Table:
    """The rows of a table of collocates or of nouns, or of all tables in a folder."""
    rows, places = [], dict[tuple[str, ...], str]()
    for place, cells in _records(path, encoding):
        row = {name: " ".join(cells.get(name, "").lower().split()) for name in COLUMNS}
        (_check_noun if "noun" in cells else _check_collocate)(place, row)
        if row["rating"] not in list("0123456789"):
            raise CollocError(f"{place}: the rating is {row['rating']!r}. Give a whole number from 0 to 9.")
        for base in row["bases"].split(","):
            key = row["pattern"], row["collocate"], row["preposition"], row["noun"], base
            if places.setdefault(key, place) != place:
                what = (row["collocate"] or row["noun"]) + f" with {base}" * bool(base)
                raise CollocError(f"{place}: {what} is already rated at {places[key]}. Keep one of the two.")
        rows.append(list(row.values()))
    if not rows:
        raise CollocError(f"{path} has no entries. Name a table of collocates or of nouns, or their folder.")
    return table_of_rows(rows, TEXT)


def _records(path: Path, encoding: str | None) -> Iterator[tuple[str, dict[str, str]]]:
    inside = (each for each in path.glob("[!.~]*") if each.suffix.lower() in TABLE_SUFFIXES)
    for file in sorted(inside) if path.is_dir() else [path]:
        for table in read_tables(file, ["rating"], encoding=encoding):
            needed = ["noun", "classes"] if "noun" in table else ["pattern", "collocate"]
            if not all(name in table for name in needed):
                raise CollocError(f"{table.source} needs the columns pattern and collocate, or noun and classes.")
            table.require_filled(*needed)
            yield from table.records()


def _check_noun(place: str, row: dict[str, str]) -> None:
    row["classes"] = _listed(place, row["classes"], CLASSES)
    row.update(pattern="", collocate="", preposition="", bases="", function="")


def _check_collocate(place: str, row: dict[str, str]) -> None:
    row.update(bases=_listed(place, row["bases"], [*CLASSES, *KINDS]), classes="")
    if row["pattern"] not in PATTERNS:
        raise unknown("pattern", row["pattern"], PATTERNS, place)
    if row["function"] not in ("", *FUNCTIONS):
        raise unknown("function", row["function"], FUNCTIONS, place)
    if bool(row["preposition"]) != (row["pattern"] == WITH_PREPOSITION):
        raise CollocError(f"{place}: the pattern {WITH_PREPOSITION} needs a preposition, and no other takes one.")
    if row["bases"] and "noun" not in row["pattern"]:
        raise CollocError(f"{place}: only nouns have classes. Leave bases empty for {row['pattern']}.")


def _listed(place: str, cell: str, known: Collection[str]) -> str:
    names = dict.fromkeys(cell.replace(",", " ").replace(";", " ").split())
    for name in names:
        if name not in known:
            raise unknown("class", name, known, place)
    return ",".join(names)
