"""What every part of the Python API shares."""

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, ClassVar

from colloc_duck.api.declaration import Option
from colloc_duck.api.options import FileName
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.guard import Guard
from colloc_duck.warehouse.resources import Resources

with lazy_imports():
    from colloc_duck.ranking.word_weights import refresh_word_weights
    from colloc_duck.warehouse import file
    from colloc_duck.warehouse import session as sessions

DEFAULT_DB = "warehouse/collocations.duckdb"
TEMPORARY = ":memory:"


class Base:
    """A warehouse file. `heading` is where `--help` and the API reference list a subclass's operations."""

    heading: ClassVar[str]

    def __init__(
        self,
        path: Annotated[
            FileName | None, Option(f"The warehouse. Else COLLOC_DUCK_DB, else {DEFAULT_DB}.", "FILE", flags=["--db"])
        ] = None,
        *,
        memory: Annotated[str | None, Option("The memory to stay within, such as 4GB.", "SIZE")] = None,
        threads: Annotated[int | None, Option("The number of cores to use; all by default.")] = None,
        show_sql: Annotated[bool, Option("Print the SQL that runs.")] = False,
    ) -> None:
        """The file is open only while a method runs, so other programs can use it in between.

        The path ":memory:" gives a temporary warehouse, which is deleted with this object.
        """
        self.path = Path(path or os.environ.get("COLLOC_DUCK_DB") or DEFAULT_DB).expanduser()
        if str(self.path) == TEMPORARY:
            self.path = Path(tempfile.mkdtemp(prefix="colloc-duck-")) / "temporary.duckdb"
            weakref.finalize(self, shutil.rmtree, self.path.parent, ignore_errors=True)
        self.resources = Resources.of(memory, threads)
        self._echo = (lambda sql: print(sql, file=sys.stderr)) if show_sql else None

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def reading(self) -> "AbstractContextManager[sessions.Session]":
        """A read-only session."""
        return file.reading(self.path, self.resources, self._echo)

    @contextmanager
    def writing(self, *, create: bool = False, input_bytes: int = 0) -> "Iterator[sessions.Session]":
        """A session whose changes take effect all at once when it ends, or not at all."""
        with file.writing(self.path, self.resources, self._echo, create=create, input_bytes=input_bytes) as session:
            yield session
            if session.changed and session.value("select count(*) from coded.models"):
                refresh_word_weights(session)

    def guard(self) -> Guard:
        """Protects the warehouse, and the files that it was made from."""
        path = self.path.absolute()
        return Guard(warehouses=(path,), sources=(partial(file.recorded_files, path, self.resources),))
