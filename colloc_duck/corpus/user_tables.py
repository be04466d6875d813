"""A user's table of documents, sentences or speakers, which adds to a corpus's own metadata."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pyarrow as pa

from colloc_duck.arrays import table_of
from colloc_duck.corpus.metadata import LABELS, NUMBERS, field_levels, find_field
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from colloc_duck import grids
    from colloc_duck.ingest.tables import Table, column_key, read_table


@dataclass(frozen=True)
class UserTable:
    """`keys` has the column of each field to match on."""

    path: Path
    table: "Table"
    keys: dict[str, str]

    def column(self, name: str) -> str | None:
        """The column that a user names, if the table has it."""
        return column_key(name) if column_key(name) in self.table else None

    def cells(self, column: str) -> list[str]:
        """A column's values. Those that differ only in letter case are one, in their commonest spelling."""
        cells = self.table[column]
        usual = {value.lower(): value for value, _ in reversed(Counter(cells).most_common())}
        return [usual[value.lower()] for value in cells]

    def row_keys(self) -> list[str]:
        return ["\t".join(cells) for cells in zip(*(self.table[column] for column in self.keys.values()), strict=True)]

    def rows(self, columns: Sequence[str] = ()) -> pa.Table:
        """Each row's `number` and `key`, and these columns as value_0, value_1 and so on."""
        values = {f"value_{place}": self.cells(column) for place, column in enumerate(columns)}
        return table_of(number=range(len(self.table)), key=self.row_keys(), **values)

    def require_one_value(self, column: str) -> None:
        """Refuse two rows that say different things of one document, sentence or speaker."""
        seen: dict[str, str] = {}
        for number, (key, value) in enumerate(zip(self.row_keys(), self.cells(column), strict=True)):
            if seen.setdefault(key, value) != value:
                raise CollocError(
                    f"{self.table.place(number)}: {key!r} has {column} {value!r} here, but {seen[key]!r} further up. "
                    "Keep one of the rows."
                )

    def check_matches(self, session: Session, fields: list[str]) -> list[str]:
        """A notice of the rows that match nothing in `described`. A table with only such rows is refused."""
        # An empty key would match all that lacks the field.
        if empty := [number for number, key in enumerate(self.row_keys()) if not key.strip()]:
            raise CollocError(f"{self.table.place(empty[0])}: the row has no {' or '.join(self.keys)}. Fill it in.")
        count, first = session.rows(
            "subcorpus/unmatched.sql", user_rows=self.rows(), fields=fields, key_fields=list(self.keys)
        )[0]
        if not count:
            return []
        key = " and ".join(f"{field} {self.table[column][first]!r}" for field, column in self.keys.items())
        fault = f"{self.table.place(first)}: the corpus has no {key}"
        if count == len(self.table):
            raise CollocError(
                f"{fault}, and no other row matches either. See its values with: "
                f"{command('metadata', next(iter(self.keys)))}"
            )
        return [f"{fault}. Of {len(self.table):,} rows, {count:,} match{'es' * (count == 1)} nothing."]


def read_user_table(
    session: Session, corpus: Corpus, path: str | PathLike[str] | None, keys: Sequence[str], encoding: str | None
) -> UserTable | None:
    """Read a table, to be matched on `keys`: by default doc_id and sent_id, else a column of ids, else one named
    like a field.
    """
    if path is None:
        if keys:
            raise CollocError(f"{option('key')} says how to match a table. Name the table with {option('table')}.")
        return None
    file = Path(path).expanduser()

    def read(fields: Sequence[str]) -> UserTable:
        table = read_table(file, list(map(column_key, fields)), encoding=encoding or "utf-8")
        if not len(table):
            raise CollocError(f"{path} has no rows below its header. Add a row for each {fields[0]}.")
        if not keys and fields == ["doc_id"] and "sent_id" in table:
            fields = ["doc_id", "sent_id"]
        return UserTable(file, table, {field: column_key(field) for field in fields})

    def attempt(field: str) -> UserTable | None:
        try:
            return read([field])
        except grids.NoHeader:
            return None

    if keys:
        return read([find_field(session, corpus, key) for key in keys])
    for field in ("doc_id", "sent_id"):
        if found := attempt(field):
            return found
    if found := _by_values(session, corpus, file, encoding):
        return found
    for every_sentence in (False, True):
        fields = field_levels(session, corpus, every_sentence=every_sentence)
        for field in [*fields, *(NUMBERS if every_sentence else ())]:
            if not (found := attempt(field)):
                continue
            if field in LABELS:
                return found
            # Speaker tables often repeat fields such as age, and have the speaker in the first column.
            by_column = {column_key(each): each for each in [*NUMBERS, *field_levels(session, corpus)]}
            column = next(column for column in found.table.headers if column in by_column)
            return UserTable(file, found.table, {by_column[column]: column})
    raise CollocError(
        f"{path}: no column is named like a field of the corpus. Give it a header with one of: {', '.join(fields)}."
    )


def _by_values(session: Session, corpus: Corpus, file: Path, encoding: str | None) -> UserTable | None:
    """The table, if a column of any name has the ids of documents or the names of files. Row numbers only look so."""
    try:
        table = read_table(file, [], encoding=encoding)
    except CollocError:
        return None  # The search for a known header has more to say.
    known = session.rows("subcorpus/labels.sql", corpus=corpus)
    labels = dict(zip(("doc_id", "file", "source"), map(set, zip(*known, strict=True)), strict=False))
    matches = {
        (field, column): len(values.intersection(table[column]))
        for column in table.headers
        if column == "id" or not table.is_numeric(column)
        for field, values in labels.items()
    }
    best = max(matches, key=matches.__getitem__, default=None)
    return (
        UserTable(file, table, dict([best])) if best and 2 * matches[best] >= min(len(table), len(known)) > 0 else None
    )
