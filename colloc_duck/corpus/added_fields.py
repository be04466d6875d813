"""Metadata that a load gives to documents: from the names of their files, and from a user's table."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.corpus.files import File
from colloc_duck.corpus.metadata import describe
from colloc_duck.corpus.user_tables import UserTable, read_user_table
from colloc_duck.errors import CollocError, counted, listing
from colloc_duck.ingest.encodings import decoded
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.texts import field_comments
from colloc_duck.lazy import lazy_imports
from colloc_duck.paths import as_typed
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.places import located, place_of
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from colloc_duck.ingest.tables import read_table

# A tab after the # tells these comments from a file's own, so that a later load can replace them.
_ADDED = "#\t"


@dataclass(frozen=True)
class AddedFields:
    """`keys` are the fields that the table's rows are matched on, if the user names them."""

    pattern: re.Pattern[str] | None
    table: Path | None
    keys: Sequence[str]
    encoding: str | None

    def of_name(self, name: str) -> dict[str, str] | None:
        """A pattern with a slash, other than in [^/], is matched against the whole path."""
        if not self.pattern:
            return {}
        path = PurePath(unicodedata.normalize("NFC", as_typed(name)))
        found = self.pattern.search(path.as_posix() if "/" in self.pattern.pattern.replace("^/", "") else path.name)
        return found.groupdict("") if found else None


def checked_fields(
    inputs: Sequence[Input],
    pattern: str | None,
    table: Path | None,
    keys: Sequence[str],
    encoding: str | None,
    notices: list[str],
) -> AddedFields | None:
    """What the user asks for, with the faults that show before the files are read."""
    if keys and not table:
        raise CollocError(f"{option('key')} says how to match a table. Name the table with {option('table')}.")
    if pattern is None and not table:
        return None
    if table:
        # A table may be in the texts' encoding, or in UTF-8.
        readable = decoded(Input(str(table), None, str(table)), ["utf-8", *filter(None, (encoding or "").split(","))])
        encoding = readable.encoding if isinstance(readable, Input) else None
        read_table(table, [], encoding=encoding)
    added = AddedFields(_compiled(pattern) if pattern else None, table, keys, encoding)
    if unmatched := [file.name for file in inputs if added.of_name(file.name) is None]:
        notices.append(f"{option('name_pattern', pattern)} does not match {listing(unmatched)}.")
        if len(unmatched) == len(inputs):
            raise CollocError(f"{notices[-1]} It is a regular expression, which is looked for in each file's name.")
    return added


def _compiled(pattern: str) -> re.Pattern[str]:
    example = option("name_pattern", r"(?P<year>\d{4})-(?P<author>\w+)")
    try:
        # Other languages write a named group without the P.
        compiled = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", unicodedata.normalize("NFC", pattern)))
    except re.error as error:
        raise CollocError(f"{pattern} is not a regular expression ({error}). Write it like {example}.") from None
    if not compiled.groupindex:
        raise CollocError(f"{pattern} names no field. Name each of its groups, as in {example}.")
    return compiled


def add_fields(session: Session, corpus: Corpus, added: AddedFields, files: Sequence[File], notices: list[str]) -> bool:
    """Give the documents of these files their fields, in place of any added before. Say whether that changed any."""
    # Of identical files, the first names their documents.
    names = {file.source: file.name for file in sorted(files, key=lambda file: file.order, reverse=True)}
    rows = ((source, field_comments(added.of_name(name) or {}, _ADDED)) for source, name in names.items())
    named = table_of_rows(rows, {"source": pa.int32(), "comments": pa.string()})
    values: dict[str, object] = {"key_fields": []}
    if table := read_user_table(session, corpus, added.table, added.keys, added.encoding):
        values = {"key_fields": list(table.keys), "listed": _listed(session, corpus, table, notices)}
        _protect(session, corpus, table.path, list(table.keys))
    return bool(session.value("subcorpus/add_fields.sql", corpus=corpus, named=named, **values))


def _protect(session: Session, corpus: Corpus, table: Path, keys: list[str]) -> None:
    session.run("subcorpus/record_table.sql", corpus=corpus, path=place_of(table, session.path), key_fields=keys)


def _listed(session: Session, corpus: Corpus, table: UserTable, notices: list[str]) -> pa.Table:
    """The comments that each of the table's rows gives. The documents' keys are left in `described`."""
    notices += table.check_matches(session, describe(session, corpus, table.keys))
    split, lacking = session.rows("subcorpus/keyed.sql", user_rows=table.rows(), key_fields=list(table.keys))[0]
    if split:
        other = command("subcorpus", "NAME", table="FILE")
        raise CollocError(
            f"{table.path}: its {' and '.join(table.keys)} changes within a document, but a load describes whole "
            f"documents. Match on another field with {option('key')}, or use: {other}"
        )
    if lacking:
        notices.append(f"{table.path} has no row for {counted(lacking, 'document')}.")
    columns = [column for column in table.table.headers if column not in table.keys.values()]
    for column in columns:
        table.require_one_value(column)
    headers = [table.table.headers[column] for column in columns]
    cells = zip(table.row_keys(), *map(table.cells, columns), strict=True)
    comments = {key: field_comments(dict(zip(headers, row, strict=True)), _ADDED) for key, *row in cells}
    return table_of_rows(comments.items(), {"key": pa.string(), "comments": pa.string()})


def kept_fields(session: Session, corpus: Corpus) -> AddedFields | None:
    """What an earlier load asked for."""
    query = "select name_pattern, path, key_fields, encoding from coded.added_fields where corpus_id = $id"
    for pattern, place, keys, encoding in session.rows(query, id=corpus.id):
        return AddedFields(
            pattern and re.compile(pattern), place and Path(located(place, session.path)), keys, encoding
        )
    return None


def keep_fields(session: Session, corpus: Corpus, added: AddedFields) -> None:
    pattern, path = added.pattern and added.pattern.pattern, added.table and place_of(added.table, session.path)
    values = {"pattern": pattern, "path": path, "key_fields": list(added.keys), "encoding": added.encoding}
    session.run("subcorpus/record_fields.sql", corpus=corpus, **values)


def merge_fields(session: Session, corpus: Corpus, theirs: AddedFields | None, origin: Path) -> list[str]:
    """Take over what a merged corpus's loads asked for, unless this one has a way of its own. Return notices."""
    if not theirs or not (theirs.pattern or theirs.table):
        return []
    if theirs.table:
        _protect(session, corpus, theirs.table, list(theirs.keys))
    if not (ours := kept_fields(session, corpus)):
        keep_fields(session, corpus, theirs)
    settings = f"{option('name_pattern')} and {option('table')}"
    return [f"Later loads into {corpus.name} keep its own {settings}, not those of {origin}."] * (
        ours not in (None, theirs)
    )
