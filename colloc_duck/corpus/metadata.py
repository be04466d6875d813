"""The metadata fields of documents and sentences, from a corpus's comments or from a user's table."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from colloc_duck.errors import CollocError, unknown
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

if TYPE_CHECKING:
    import polars as pl

    from colloc_duck.ingest.tables import Table

LABELS = {"doc_id": "document", "sent_id": "sentence", "source": "document", "file": "document"}
NUMBERS = {"document": "document", "sentence": "sentence"}
_LISTED_AT_ONCE = 8


def checked_pattern(session: Session, pattern: str, place: str) -> str:
    """A user's regular expression, once DuckDB has accepted it."""
    pattern = unicodedata.normalize("NFC", pattern)
    try:
        session.run("select regexp_matches('', $pattern)", pattern=pattern)
    except duckdb.InvalidInputException as error:
        cause = str(error).splitlines()[0].partition(": ")[2]
        raise CollocError(
            f"{place}: {pattern} is not a regular expression ({cause}). Put \\ before a sign that stands for itself."
        ) from None
    return pattern


def field_levels(session: Session, corpus: Corpus, *, every_sentence: bool = True) -> dict[str, str]:
    """Each field, and whether it describes a `document` or a `sentence`. Reading every sentence is the slow part."""
    found = session.rows("subcorpus/fields.sql", corpus=corpus, every_sentence=every_sentence)
    return LABELS | {field: level for field, level in found if field not in LABELS | NUMBERS}


def find_field(session: Session, corpus: Corpus, name: str, others: Iterable[str] = ()) -> str:
    """The field that a user names, in any letter case. `others` are also offered if there is none."""
    name = unicodedata.normalize("NFC", name).strip()
    for every_sentence in (False, True):
        fields = [*field_levels(session, corpus, every_sentence=every_sentence), *NUMBERS]
        if name in fields:
            return name
    for field in fields:
        if field.lower() == name.lower().removeprefix("meta::"):
            return field
    raise unknown("metadata field", name, [*others, *fields])


def describe(session: Session, corpus: Corpus, fields: Iterable[str]) -> list[str]:
    """Fill the temporary table `described` with these fields of each sentence, and return them in its order."""
    distinct = list(dict.fromkeys(fields))
    session.run("subcorpus/describe.sql", corpus=corpus, fields=distinct)
    return distinct


def list_fields(session: Session, corpus: Corpus) -> Result:
    """One row for each field that has a value."""
    corpus.require_tokens("metadata")
    levels = field_levels(session, corpus)
    rows = []
    for start in range(0, len(levels), _LISTED_AT_ONCE):
        fields = describe(session, corpus, list(levels)[start : start + _LISTED_AT_ONCE])
        rows += session.result("subcorpus/field_summary.sql", fields=fields, levels=levels).rows()
    rows.sort(key=lambda row: (row["level"], row["field"].lower()))
    return Result.of(rows, ["field", "level", "distinct_values", "sentences", "commonest"])


def list_values(session: Session, corpus: Corpus, field: str) -> Result:
    """One row for each value of a field, with the size of its part of the corpus."""
    corpus.require_tokens("metadata")
    describe(session, corpus, [find_field(session, corpus, field)])
    return session.result("subcorpus/values.sql")


@dataclass(frozen=True)
class UserTable:
    """A user's table of documents, sentences or speakers. `keys` has the column of each field to match on."""

    path: Path
    table: Table
    keys: dict[str, str]

    def column(self, name: str) -> str | None:
        """The column that a user names, if the table has it."""
        from colloc_duck.ingest.tables import column_key

        return column_key(name) if column_key(name) in self.table else None

    def cells(self, column: str) -> pl.Series:
        """A column's values. Those that differ only in letter case are one, in their commonest spelling."""
        import polars as pl

        cells = pl.Series(self.table.frame[column])
        usual: dict[str, str] = {}
        for value, _ in Counter(cells).most_common():
            usual.setdefault(value.lower(), value)
        return cells.replace_strict({value: usual[value.lower()] for value in cells.unique()})

    def rows(self, columns: Sequence[str] = ()) -> pl.DataFrame:
        """Each row's `number` and `key`, and these columns as value_0, value_1 and so on."""
        import polars as pl

        return pl.DataFrame(self.table.frame).select(
            pl.int_range(pl.len()).alias("number"),
            pl.concat_str(list(self.keys.values()), separator="\t").alias("key"),
            *(self.cells(column).alias(f"value_{place}") for place, column in enumerate(columns)),
        )

    def require_one_value(self, column: str) -> None:
        """Refuse two rows that say different things of one document, sentence or speaker."""
        seen: dict[str, str] = {}
        for number, key, value in self.rows([column]).iter_rows():
            if seen.setdefault(key, value) != value:
                raise CollocError(
                    f"{self.table.place(number)}: {key!r} has {column} {value!r} here, but {seen[key]!r} further up. "
                    "Keep one of the rows."
                )

    def check_matches(self, session: Session, fields: list[str]) -> list[str]:
        """A notice of the rows that match nothing in `described`. A table with only such rows is refused."""
        # An empty key would match all that lacks the field.
        if len(empty := (self.rows()["key"].str.strip_chars() == "").arg_true()):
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
                f"colloc-duck metadata {next(iter(self.keys))}"
            )
        return [f"{fault}. Of {len(self.table):,} rows, {count:,} match{'es' * (count == 1)} nothing."]


def read_user_table(
    session: Session, corpus: Corpus, path: str | PathLike[str] | None, keys: Sequence[str], encoding: str | None
) -> UserTable | None:
    """Read a table, to be matched on `keys`: by default doc_id and sent_id, else a column named like a field."""
    if path is None:
        if keys:
            raise CollocError("--key says how to match a table. Name the table with --table.")
        return None
    from colloc_duck.ingest.tables import column_key, read_table

    file = Path(path).expanduser()

    def read(fields: Sequence[str]) -> UserTable:
        table = read_table(file, list(map(column_key, fields)), encoding=encoding or "utf-8")
        if not len(table):
            raise CollocError(f"{path} has no rows below its header. Add a row for each {fields[0]}.")
        if not keys and fields == ["doc_id"] and "sent_id" in table:
            fields = ["doc_id", "sent_id"]
        return UserTable(file, table, {field: column_key(field) for field in fields})

    if keys:
        return read([find_field(session, corpus, key) for key in keys])
    for every_sentence in (None, False, True):
        fields = LABELS if every_sentence is None else field_levels(session, corpus, every_sentence=every_sentence)
        for field in [*fields, *(NUMBERS if every_sentence else ())]:
            try:
                found = read([field])
            except CollocError as error:
                if "Give it a header row" not in str(error):
                    raise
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
