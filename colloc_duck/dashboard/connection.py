"""Keeps the warehouse open between requests."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from colloc_duck.warehouse.session import Session

Opener = Callable[[], AbstractContextManager[Session]]


class _Opened:
    """One version of the file. It closes when the last request that uses it has ended."""

    def __init__(self, opener: Opener, version: object) -> None:
        stack = ExitStack()
        self.session, self.version = stack.enter_context(opener()), version
        weakref.finalize(self, stack.close)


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
        session = Session(cursor, shared.path, shared.resources, shared.echo)
        try:
            session.run("use warehouse")
            yield session
        finally:
            if not session.streaming:
                cursor.close()
