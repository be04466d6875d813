"""Opens the warehouse file for reading, and replaces it atomically for writing."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from colloc_duck.errors import CollocError
from colloc_duck.output.replacing import keep_access
from colloc_duck.warehouse.copying import copy_database
from colloc_duck.warehouse.erasing import has_lost_text
from colloc_duck.warehouse.locking import work_folder
from colloc_duck.warehouse.migration import bring_up_to_date, migrate_in_memory
from colloc_duck.warehouse.places import Places
from colloc_duck.warehouse.resources import Resources
from colloc_duck.warehouse.schema import FORMAT_VERSION, check_format, publish_views
from colloc_duck.warehouse.session import Echo, Session
from colloc_duck.warehouse.templates import literal

# The new file needs no log: until the rename, nobody depends on it.
_WRITE = "recovery_mode no_wal_writes"
_MAX_FREE_SHARE = 0.4


def connect(resources: Resources, spill: Path) -> duckdb.DuckDBPyConnection:
    """A database of its own, since `duckdb.connect(path)` would return a cached file after a rename."""
    connection = duckdb.connect(
        config={
            "storage_compatibility_version": "v1.0.0",
            "threads": resources.threads,
            "memory_limit": f"{resources.duckdb_memory}B",
            "temp_directory": str(spill),
            "autoinstall_known_extensions": False,
            "python_enable_replacements": False,
        }
    )
    connection.execute("set enable_progress_bar = false").fetchall()
    return connection


def attach(connection: duckdb.DuckDBPyConnection, path: Path, name: str, options: str = "read_only") -> None:
    """Attach a DuckDB file, or say why that is not possible."""
    try:
        connection.execute(f"attach {literal(path)} as {name} (type duckdb, {options})").fetchall()
    except duckdb.Error as error:
        message = str(error)
        if "lock" in message.replace(str(path), "").replace("block", "") or "file handle conflict" in message:
            raise CollocError(
                f"{path} is open for writing in another program or connection. "
                "Close that, or open the file there read-only, and try again."
            ) from None
        if "not a valid DuckDB" in message:
            raise CollocError(f"{path} is not a colloc-duck warehouse. Name another file with --db.") from None
        raise CollocError(f"{path} cannot be opened as a colloc-duck warehouse: {message}") from None


@contextmanager
def reading(path: Path, resources: Resources, echo: Echo | None = None) -> Iterator[Session]:
    """A read-only session, which may create temporary tables. Writers are not held up by it."""
    _refuse_folder(path)
    if not _has_content(path):
        raise _missing(path)
    connection = connect(resources, Path(tempfile.gettempdir()) / f"colloc-duck-{uuid.uuid4().hex}")
    session = Session(connection, path, resources, echo)
    try:
        with _explained(path, ""):
            attach(connection, path, "warehouse")
            session.run("use warehouse")
            if not (version := check_format(session)):
                raise _missing(path)
            if version < FORMAT_VERSION:
                session.run("use memory; detach warehouse")
                attach(connection, path, "stored")
                migrate_in_memory(session, version)
            yield session
    finally:
        if not session.streaming:
            connection.close()


@contextmanager
def writing(
    path: Path, resources: Resources, echo: Echo | None = None, *, create: bool = False, publish: bool = True
) -> Iterator[Session]:
    """A session on a copy of the warehouse, which is renamed into place if the block succeeds."""
    _refuse_folder(path)
    if not (create or _has_content(path)):
        raise _missing(path)
    target = path.resolve()
    with _explained(path, " The warehouse is unchanged."), work_folder(target) as scratch:
        draft = scratch / "draft.duckdb"
        before = _copy(target, draft, resources)
        with connect(resources, scratch / "spill") as connection:
            attach(connection, draft, "warehouse", _WRITE)
            session = Session(connection, path, resources)
            session.scratch = scratch
            session.run("use warehouse")
            migrated = bring_up_to_date(session)
            session.echo = echo
            yield session
            if before and not (session.changed or migrated):
                return
            session.echo = None
            if publish:
                publish_views(session)
            session.run("checkpoint warehouse")
            rebuild = session.compact or _is_hollow(session)
            if before and publish and not rebuild:
                attach(connection, target, "original")
                rebuild = has_lost_text(session, "original")
        if rebuild:
            draft = _rebuilt(draft, resources)
        _replace(target, draft, before, resources)


def recorded_files(path: Path, resources: Resources) -> list[str]:
    """Where the files lie that the warehouse, if there is one, was made from."""
    if not _has_content(path):
        return []
    places = Places(path)
    with reading(path, resources) as session:
        return [
            places.path(place)
            for (view,) in session.rows("corpus/views_with_paths.sql")
            for (place,) in session.rows("select distinct path from {{ identifier(view) }}", view=view)
            if isinstance(place, str)
        ]


def _missing(path: Path) -> CollocError:
    return CollocError(f"There is no warehouse at {path}. Load a corpus first, or name the file with --db.")


def _refuse_folder(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise CollocError(f"{path} is not a file. Give --db a file name, such as {path / 'collocations.duckdb'}.")


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


def _identity(path: Path) -> tuple[int, ...] | None:
    if not _has_content(path):
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def _explained(path: Path, outcome: str) -> Iterator[None]:
    """Turn the faults of the machine into messages."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise CollocError(f"There was not enough memory. Raise --memory, or lower --threads.{outcome}") from error
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise CollocError(f"{path}: {str(error).splitlines()[0].rstrip('.')}.{outcome}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CollocError(f"{error.filename or path}: {error.strerror or error}.{outcome}") from error


def _copy(target: Path, draft: Path, resources: Resources) -> tuple[int, ...] | None:
    """Copy the warehouse, if there is one, and return what identifies the original."""
    if not _has_content(target):
        if _log_of(target).exists():
            raise CollocError(f"{_log_of(target)} belongs to a database that is gone. Remove it, and try again.")
        return None
    if not os.access(target, os.W_OK):
        raise CollocError(f"{target} is read-only. Change its permissions, or work on a copy.")
    with _holding(target, resources) as original:
        check_format(original)
    if _log_of(target).exists():
        # A crashed client's log holds committed work, which a copy of the file alone would lose.
        with _holding(target, resources, "read_write") as original:
            original.run("checkpoint warehouse")
    before = _identity(target)
    shutil.copyfile(target, draft)
    return before


@contextmanager
def _holding(path: Path, resources: Resources, options: str = "read_only") -> Iterator[Session]:
    """A brief session on any DuckDB file. While it lasts, no other program can open the file for writing."""
    with connect(resources, Path()) as connection:
        attach(connection, path, "warehouse", options)
        connection.execute("use warehouse").fetchall()
        yield Session(connection, path, resources)


def _is_hollow(session: Session) -> bool:
    total, free = session.rows(
        "select total_blocks, free_blocks from pragma_database_size() where database_name = 'warehouse'"
    )[0]
    return free > max(16, _MAX_FREE_SHARE * total)


def _rebuilt(draft: Path, resources: Resources) -> Path:
    """A copy with only what is in use. It has a connection of its own, whose buffers never held what was deleted."""
    compact = draft.with_name("compact.duckdb")
    with connect(resources, draft.with_name("spill")) as connection:
        attach(connection, draft, "warehouse")
        attach(connection, compact, "compact", _WRITE)
        session = Session(connection, draft, resources)
        session.run("use compact")
        copy_database(session, "warehouse", "compact")
        session.run("checkpoint compact")
    return compact


def _replace(target: Path, draft: Path, before: tuple[int, ...] | None, resources: Resources) -> None:
    with ExitStack() as stack:
        if _has_content(target):
            keep_access(target, draft)
            if os.name == "posix":  # Windows cannot rename over an open file, and so needs no guard.
                stack.enter_context(_holding(target, resources))
        if _identity(target) != before or _log_of(target).exists() or _log_of(draft).exists():
            raise CollocError(f"Another program changed {target} meanwhile. Its changes are kept; run this again.")
        draft.replace(target)
