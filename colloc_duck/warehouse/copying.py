"""Copies between attached databases whatever users have made there: tables with their keys, views, macros and more."""

import re
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from colloc_duck.errors import CollocError
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import identifier
from colloc_duck.warehouse.views import public_views

_OUR_SCHEMA = re.compile(r"coded(_\w+)?")


def _qualified(*parts: str) -> str:
    return ".".join(map(identifier, parts))


class _Object(NamedTuple):
    kind: str
    schema: str
    name: str

    @property
    def key(self) -> tuple[str, str, str]:
        """Two objects with the same key cannot be in one database."""
        space = {"view": "table", "macro table": "macro"}.get(self.kind, self.kind)
        return space, self.schema.lower(), self.name.lower()

    def __str__(self) -> str:
        return f"{self.kind.split()[0]} {self.name if self.schema == 'main' else f'{self.schema}.{self.name}'}"


@dataclass
class _Table:
    schema: str
    name: str
    columns: list[str]
    foreign_keys: list[dict[str, Any]]
    sequences: list[str]

    @property
    def object(self) -> _Object:
        return _Object("table", self.schema, self.name)

    @property
    def parents(self) -> list[_Object]:
        """The other tables that it refers to, which DuckDB requires to be in its schema."""
        named = (_Object("table", self.schema, key["parent"]) for key in self.foreign_keys)
        return [each for each in named if each.key != self.object.key]


def copy_database(session: Session, source: str, target: str) -> None:
    """Copy everything. DuckDB's own `copy from database` cannot fill a table that refers to itself."""
    _copy_definitions(session, source, target)
    for table in _tables(session, source):
        _copy_rows(session, table, source, target)


def merge_user_objects(session: Session, path: Path) -> list[str]:
    """Copy what users made in the file attached as `other` into the warehouse, and say what was left out."""
    public = [_Object("view", "main", name) for name in public_views()]
    ours = {*public, *(_Object("macro", "measure", name) for name in measures())}
    theirs = _objects(session, "other")
    wanted = [each for each in theirs if each not in ours and not _OUR_SCHEMA.fullmatch(each.schema)]
    if not wanted:
        return []
    taken = {each.key for each in [*ours, *_objects(session, "warehouse")]}
    left_out = {each: "its name is taken" for each in wanted if each.key in taken}
    tables = _tables(session, "other")
    for table in tables:
        missing = {each.key: each for each in left_out}
        needed = [missing[each.key] for each in table.parents if each.key in missing]
        needed += [each for each in left_out if each.kind == "sequence" and each.name.lower() in table.sequences]
        if needed:
            left_out.setdefault(table.object, f"it needs the {needed[0]}, which was left out")
    kept = {each for each in wanted if each not in left_out}
    # Only a copy of a whole database keeps every detail, such as a macro's defaults. So prune one, and copy the rest.
    session.run("attach ':memory:' as chosen")
    try:
        _copy_definitions(session, "other", "chosen")
        for each in dict.fromkeys([*(table.object for table in reversed(tables)), *theirs]):
            if each not in kept:
                _run(session, f"drop {each.kind} {_qualified('chosen', each.schema, each.name)}")
        for schema in {each.schema for each in theirs} - {each.schema for each in kept} - {"main"}:
            _run(session, f"drop schema {_qualified('chosen', schema)}")
        _copy_definitions(session, "chosen", "warehouse")
        for table in tables:
            if table.object in kept:
                _copy_rows(session, table, "other", "warehouse")
    except (duckdb.CatalogException, duckdb.BinderException, duckdb.DependencyException) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise CollocError(
            f"{path}: something of your own in it cannot be copied. {cause}. Rename or drop that. Nothing was merged."
        ) from None
    session.run("detach chosen")
    return [
        f"Left out the {each} of {path}: {left_out[each]}." if each in left_out else f"Added the {each}."
        for each in wanted
    ]


def _run(session: Session, sql: str) -> None:
    """Users' names are in this text, so it must not be taken for a template."""
    session.execute(sql, {}, quiet=True)


def _objects(session: Session, database: str) -> list[_Object]:
    return [_Object(*row) for row in session.rows("file/objects.sql", database=database)]


def _tables(session: Session, database: str) -> list[_Table]:
    """Each table, after those that it refers to."""
    tables = {
        table.object.key: table
        for table in (_Table(*row) for row in session.rows("file/tables.sql", database=database))
    }
    parents = {key: [each.key for each in table.parents] for key, table in tables.items()}
    return [tables[key] for key in TopologicalSorter(parents).static_order()]


def _copy_definitions(session: Session, source: str, target: str) -> None:
    _run(session, f"copy from database {source} to {target} (schema)")


def _copy_rows(session: Session, table: _Table, source: str, target: str) -> None:
    source, target = (_qualified(database, table.schema, table.name) for database in (source, target))
    columns = ", ".join(map(identifier, table.columns))
    own_keys = [key for key in table.foreign_keys if key["parent"].lower() == table.name.lower()]
    if not own_keys:
        _run(session, f"insert into {target} ({columns}) select {columns} from {source}")
        return
    session.run("file/waiting.sql", source=source, columns=columns)
    while session.value("file/generation.sql", target=target, keys=own_keys):
        pass
    if session.value("select count(*) from temp.waiting"):
        raise CollocError(f"Rows of your {table.object} refer to each other in a circle. Break it, and try again.")
