"""Keeps the warehouse open between requests."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from colloc_duck.lookup.stopping import MUST_STOP, stop_if_asked
from colloc_duck.warehouse.session import Session

Opener = Callable[[], AbstractContextManager[Session]]


class _Opened:
    """One version of the file. It closes when the last request that uses it has ended."""

    def __init__(self, opener: Opener, version: object) -> None:
        stack = ExitStack()
        self.session, self.version = stack.enter_context(opener()), version
        weakref.finalize(self, stack.close)


class _Stoppable(Session):
    """Starts no query once the look-up must stop."""

    def _bound(self, *given: Any) -> dict[str, Any]:  # type: ignore[override]
        stop_if_asked()
        return super()._bound(*given)


@contextmanager
def _interrupting(cursor: duckdb.DuckDBPyConnection) -> Iterator[None]:
    """Interrupt the query that is running when the look-up must stop."""
    must_stop, ended = MUST_STOP.get(), threading.Event()

    def watch() -> None:
        while not ended.wait(0.1):
            if must_stop():
                with suppress(duckdb.Error):  # A stream closes its cursor when it ends.
                    cursor.interrupt()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


class KeptOpen:
    """Read-only sessions that share DuckDB's cache of the file, until a write renames another file into its place."""

    def __init__(self, path: Path, opener: Opener) -> None:
        self._path, self._opener = path, opener
        self._lock = threading.Lock()
        self._opened: _Opened | None = None

    @property
    def version(self) -> object:
        """A value that changes with the file."""
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A session for one thread, with temporary tables of its own."""
        with self._lock:
            version = self.version
            if self._opened is None or self._opened.version != version:
                self._opened = None
                self._opened = _Opened(self._opener, version)
            opened = self._opened
            shared = opened.session
            cursor = shared.connection.cursor()
        session = _Stoppable(cursor, shared.path, shared.resources, shared.echo)
        try:
            with _interrupting(cursor):
                session.run("use warehouse")
                yield session
        finally:
            if not session.streaming:
                cursor.close()
