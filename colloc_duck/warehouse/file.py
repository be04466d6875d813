"""Opens the warehouse file for reading, and replaces it atomically for writing."""

import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import duckdb

from colloc_duck.errors import CollocError
from colloc_duck.ingest.archives import on_disk
from colloc_duck.output.replacing import keep_access
from colloc_duck.voice import option
from colloc_duck.warehouse.cloning import clone
from colloc_duck.warehouse.copying import copy_database
from colloc_duck.warehouse.erasing import has_lost_text
from colloc_duck.warehouse.locking import work_folder
from colloc_duck.warehouse.migration import bring_up_to_date, migrate_in_memory
from colloc_duck.warehouse.places import Places
from colloc_duck.warehouse.resources import Resources
from colloc_duck.warehouse.schema import FORMAT_VERSION, check_format, create_tables
from colloc_duck.warehouse.session import Echo, Session
from colloc_duck.warehouse.templates import CACHE_FOLDER, fingerprint, literal
from colloc_duck.warehouse.views import publish_views

# The new file needs no log: until the rename, nobody depends on it.
_WRITE = "recovery_mode no_wal_writes"
_MAX_FREE_SHARE, _HARMLESS_FREE_BYTES = 0.4, 4 << 20
# A table takes at least one block, but a large corpus is quicker to write and to scan in large ones.
_SMALL_BLOCK_BYTES, _BLOCK_BYTES, _LARGE_BLOCK_BYTES = 16 << 10, 64 << 10, 256 << 10
_LARGE_INPUT_BYTES = 2 * 10**9
# What tells one state of a file from another. None stands for no file.
Identity = tuple[int, ...] | None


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
            raise CollocError(
                f"{path} is not a colloc-duck warehouse. Name another file with {option('db')}."
            ) from None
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
    path: Path, resources: Resources, echo: Echo | None = None, *, create: bool = False, input_bytes: int = 0
) -> Iterator[Session]:
    """A session on a copy of the warehouse, which is renamed into place if the block succeeds.

    A warehouse that it has to `create` is laid out for so many `input_bytes`.
    """
    _refuse_folder(path)
    if not (create or _has_content(path)):
        raise _missing(path)
    target = path.resolve()
    with _explained(path, " The warehouse is unchanged."), work_folder(target) as scratch:
        draft = scratch / "draft.duckdb"
        with connect(resources, scratch / "spill") as connection:
            session = Session(connection, path, resources)
            session.scratch = scratch
            before = _start_draft(session, target, draft, input_bytes)
            attach(connection, draft, "warehouse", _WRITE)
            session.run("use warehouse")
            migrated = bring_up_to_date(session)
            session.echo = echo
            yield session
            if before and not (session.changed or migrated):
                return
            session.echo = None
            publish_views(session)
            session.run("checkpoint warehouse")
            block_bytes, is_wasteful = _layout(session)
            if not (session.compact or is_wasteful):
                _hold(session, target, before)
                if not (before and has_lost_text(session, "original")):
                    _replace(session, target, draft, before)
                    return
        # The buffers of a new connection never held what was deleted.
        with connect(resources, scratch / "spill") as connection:
            session = Session(connection, path, resources)
            draft = _rebuilt(session, draft, block_bytes)
            _hold(session, target, before)
            _replace(session, target, draft, before)


@contextmanager
def bare_file(path: Path, resources: Resources) -> Iterator[Session]:
    """A session on a new file that nobody else knows of. It gets a warehouse's tables, but no views."""
    with _explained(path, ""), connect(resources, path.with_suffix(".spill")) as connection:
        session = Session(connection, path, resources)
        session.scratch = path.parent
        _create(session, path, _LARGE_BLOCK_BYTES)
        yield session
        session.run("checkpoint warehouse; use memory; detach warehouse")
        written = _rebuilt(session, path, _LARGE_BLOCK_BYTES) if session.compact else path
    written.replace(path)


def recorded_files(path: Path, resources: Resources) -> list[str]:
    """Where the files lie that the warehouse, if there is one, was made from."""
    return _recorded_files(path, resources, _identity(path)) if _has_content(path) else []


@lru_cache(1)  # An output is checked both before the work and when it is written.
def _recorded_files(path: Path, resources: Resources, state: Identity) -> list[str]:
    places = Places(path)
    query = "select path from {{ identifier(view) }} union select path from coded.subcorpus_tables"
    with reading(path, resources) as session:
        return [
            on_disk(places.path(place))
            for (view,) in session.rows("corpus/views_with_paths.sql")
            for (place,) in session.rows(query, view=view)
            if isinstance(place, str)
        ]


def _missing(path: Path) -> CollocError:
    return CollocError(f"There is no warehouse at {path}. Load a corpus first, or name the file with {option('db')}.")


def _refuse_folder(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise CollocError(
            f"{path} is not a file. Give {option('db')} a file name, such as {path / 'collocations.duckdb'}."
        )


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + ".wal")


def _identity(path: Path) -> Identity:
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
        cure = f"Raise {option('memory')}, or lower {option('threads')}."
        raise CollocError(f"There was not enough memory. {cure}{outcome}") from error
    except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
        raise CollocError(f"{path}: {str(error).splitlines()[0].rstrip('.')}.{outcome}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CollocError(f"{error.filename or path}: {error.strerror or error}.{outcome}") from error


def _start_draft(session: Session, target: Path, draft: Path, input_bytes: int) -> Identity:
    """Copy the warehouse, or a blank one, and return what identifies the original."""
    if not _has_content(target):
        if _log_of(target).exists():
            raise CollocError(f"{_log_of(target)} belongs to a database that is gone. Remove it, and try again.")
        _start_blank(session, draft, _LARGE_BLOCK_BYTES if input_bytes >= _LARGE_INPUT_BYTES else _BLOCK_BYTES)
        return None
    if not os.access(target, os.W_OK):
        raise CollocError(f"{target} is read-only. Change its permissions, or work on a copy.")
    attach(session.connection, target, "original")  # This fails if another program is writing.
    check_format(session, "original")
    session.run("detach original")
    if _log_of(target).exists():
        # A crashed client's log holds committed work, which a copy of the file alone would lose.
        attach(session.connection, target, "original", "read_write")
        session.run("checkpoint original; detach original")
    before = _identity(target)
    clone(target, draft)
    return before


def _create(session: Session, path: Path, block_bytes: int) -> None:
    attach(session.connection, path, "warehouse", f"{_WRITE}, block_size {block_bytes}")
    session.run("use warehouse")
    create_tables(session)


def _start_blank(session: Session, draft: Path, block_bytes: int) -> None:
    """Defining the measures and views takes longer than loading a small corpus, so a blank warehouse is kept."""
    blank = CACHE_FOLDER / f"colloc-duck-{fingerprint(duckdb.__version__, block_bytes)}.blank"
    with suppress(FileNotFoundError):
        clone(blank, draft)
        return
    _create(session, draft, block_bytes)
    publish_views(session)
    session.run("checkpoint warehouse; use memory; detach warehouse")
    with suppress(OSError), tempfile.TemporaryDirectory(dir=CACHE_FOLDER) as folder:
        with (copy := Path(folder, blank.name)).open("wb") as file:
            file.write(draft.read_bytes())
            file.flush()
            os.fsync(file.fileno())
        copy.replace(blank)


def _layout(session: Session) -> tuple[int, bool]:
    """The size of block that suits the file, and whether it has another or is much larger than its content."""
    size, total, free = session.rows("file/blocks.sql")[0]
    suits = _SMALL_BLOCK_BYTES if session.value("file/is_crowded.sql") else max(size, _BLOCK_BYTES)
    return suits, size != suits or free > max(_HARMLESS_FREE_BYTES / size, _MAX_FREE_SHARE * total)


def _rebuilt(session: Session, draft: Path, block_bytes: int) -> Path:
    """A copy with only what is in use, which is left attached in the draft's place."""
    compact = draft.with_name("compact.duckdb")
    attach(session.connection, draft, "draft")
    attach(session.connection, compact, "warehouse", f"{_WRITE}, block_size {block_bytes}")
    session.run("use warehouse")
    copy_database(session, "draft", "warehouse")
    session.run("checkpoint warehouse")
    return compact


def _hold(session: Session, target: Path, before: Identity) -> None:
    """Attach the unchanged original, if there is one. From then on, no other program can open it for writing."""
    if before and _has_content(target):
        attach(session.connection, target, "original")
    _require_unchanged(target, before)


def _require_unchanged(target: Path, before: Identity) -> None:
    if _identity(target) != before or _log_of(target).exists():
        raise CollocError(f"Another program changed {target} meanwhile. Its changes are kept; run this again.")


def _replace(session: Session, target: Path, draft: Path, before: Identity) -> None:
    session.run("use memory; detach warehouse")
    if before:
        keep_access(target, draft)
    if os.name != "posix":  # Windows cannot rename over an open file, and so needs no guard.
        session.connection.close()
    _require_unchanged(target, before)
    draft.replace(target)
