"""Runs SQL templates on an open warehouse."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.output.result import Result
from colloc_duck.warehouse.resources import Resources
from colloc_duck.warehouse.templates import render

ROW_GROUP = 122_880
Echo = Callable[[str], object]
_ON_ROWS = (duckdb.StatementType.DELETE, duckdb.StatementType.UPDATE)


class _Stream:
    """Rows that DuckDB scans in parallel. Given a table itself, it would import pandas to push filters down."""

    def __init__(self, rows: Any) -> None:
        self.table = rows if isinstance(rows, pa.Table) else pa.RecordBatchReader.from_stream(rows).read_all()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.to_reader(ROW_GROUP).__arrow_c_stream__()


class Session:
    """One connection, for one thread.

    A `template` is a file in sql/ or a line of SQL. Keyword values fill it in and are bound where it says `$name`;
    an Arrow table among them can be selected from under its name.
    """

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, path: Path, resources: Resources, echo: Echo | None = None
    ) -> None:
        self.connection, self.path, self.resources, self.echo = connection, path, resources, echo
        self.scratch = Path()
        """In a write, a folder for temporary files that goes away afterwards."""
        self.compact = False
        """Has the file rebuilt. That happens anyway if the write removes text that the file had before it."""
        self.history: set[str] = set()
        """The statements that have run, apart from those that found no row to delete or update."""
        self.changed = True
        """Cleared by a write that found nothing to do, so that the file is left alone."""
        self.streaming = False

    def run(self, template: str, /, **values: Any) -> None:
        """Run statements for their effect."""
        self.rows(template, **values)

    def rows(self, template: str, /, **values: Any) -> list[tuple[Any, ...]]:
        """The rows of the last statement."""
        with self._registered(values):
            return self.execute(*render(template, values), quiet=not template.endswith(".sql"))

    def value(self, template: str, /, **values: Any) -> Any:
        """The first cell, or None without rows."""
        rows = self.rows(template, **values)
        return rows[0][0] if rows else None

    def table(self, template: str, /, **values: Any) -> pa.Table:
        """The rows as an Arrow table."""
        with self._registered(values):
            return self.query(*render(template, values), quiet=not template.endswith(".sql")).to_arrow_table()

    def result(self, template: str, /, **values: Any) -> Result:
        """The rows, for the user."""
        return Result(self.table(template, **values))

    def stream(self, template: str, /, **values: Any) -> Result:
        """The rows, fetched as they are read. This is the session's last query, and keeps it open until then."""
        self._register(values)
        return self.fetch(self.query(*render(template, values)))

    def fetch(self, query: duckdb.DuckDBPyRelation) -> Result:
        """Stream the rows of a query."""
        reader = query.to_arrow_reader(ROW_GROUP)
        self.streaming = True

        def batches() -> Iterator[pa.RecordBatch]:
            with self.connection:
                try:
                    yield from reader
                except (duckdb.Error, OSError, pa.ArrowException) as error:
                    raise CollocError(str(error)) from None

        return Result(pa.RecordBatchReader.from_batches(reader.schema, batches()))

    def execute(self, sql: str, values: dict[str, Any], *, quiet: bool = False) -> list[tuple[Any, ...]]:
        """Run SQL text as it is, and return the rows of its last statement."""
        rows = []
        for statement in self.connection.extract_statements(sql):
            is_new = statement.query not in self.history
            rows = self.connection.execute(statement, self._bound(statement, values, quiet)).fetchall()
            if is_new and rows == [(0,)] and statement.type in _ON_ROWS and "returning" not in statement.query:
                self.history.remove(statement.query)
        return rows

    def query(self, sql: str, values: dict[str, Any], *, quiet: bool = False) -> duckdb.DuckDBPyRelation:
        """Run SQL text as it is, up to its last statement, whose rows are still to be fetched."""
        *earlier, last = self.connection.extract_statements(sql)
        for statement in earlier:
            self.connection.execute(statement, self._bound(statement, values, quiet)).fetchall()
        return self.connection.sql(last, params=self._bound(last, values, quiet) or None)

    def _bound(self, statement: duckdb.Statement, values: dict[str, Any], quiet: bool) -> dict[str, Any]:
        self.history.add(statement.query)
        bound = {name: values[name] for name in sorted(statement.named_parameters)}
        if self.echo and not quiet:
            shown = "".join(f"-- ${name} = {value!r:.200}\n" for name, value in bound.items())
            self.echo(f"{shown}{statement.query.strip().rstrip(';')};\n")
        return bound

    def _register(self, values: dict[str, Any]) -> list[str]:
        names = [name for name, value in values.items() if hasattr(value, "__arrow_c_stream__")]
        for name in names:
            self.connection.register(name, _Stream(values[name]))
        return names

    @contextmanager
    def _registered(self, values: dict[str, Any]) -> Iterator[None]:
        names = self._register(values)
        yield
        for name in names:
            self.connection.unregister(name)
