"""Decides whether a file may be written over. Every output passes through here."""

# The names may be any text that a user passed, which pathlib would refuse or tidy.
# ruff: noqa: PTH109, PTH111, PTH116, PTH118, PTH207

import glob
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from colloc_duck.errors import CollocError
from colloc_duck.grids import CellGrid, HeaderFinder, column_key, text_grids, workbook_grids
from colloc_duck.text_files import open_text

_LOG = re.compile(r"(.+)\.wal(\.\w+)?", re.IGNORECASE)
_ANSWERS = {"label", "answer", "lexical_function", "comment"}
Identity = tuple[int, int]


@dataclass(frozen=True)
class Guard:
    """What an operation's outputs must not replace, besides databases and filled sheets. Paths are absolute.

    `inputs` are files; `searched` are folders and globs. `sources` list more files, and are called only at need.
    """

    warehouses: tuple[Path, ...] = ()
    inputs: tuple[str, ...] = ()
    searched: tuple[str, ...] = ()
    sources: tuple[Callable[[], Iterable[str]], ...] = ()

    @classmethod
    def of(cls, inputs: Iterable[str] = (), searched: Iterable[str] = ()) -> "Guard":
        """A guard of names as a user typed them. Those that name no file do no harm."""
        here = os.getcwd()
        named, patterns = (
            [os.path.expanduser(name) for name in names if "\0" not in name] for names in (inputs, searched)
        )
        # A name with brackets in it may be a pattern or a folder's own.
        patterns += [glob.escape(name) for name in patterns]
        return cls(
            inputs=tuple(os.path.join(here, name) for name in named),
            searched=tuple(os.path.join(glob.escape(here), name) for name in dict.fromkeys(patterns)),
        )

    def __or__(self, other: "Guard") -> "Guard":
        return Guard(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def files(self) -> Iterator[str]:
        yield from self.inputs
        for pattern in self.searched:
            for match in glob.iglob(pattern, recursive=True):
                yield match
                yield from _within(match)
        for source in self.sources:
            yield from source()


@dataclass
class _Watch:
    """A guard in force. Its files are looked up once, however many outputs there are."""

    guard: Guard = field(default_factory=Guard)
    identities: set[Identity | None] | None = None

    def protects(self, path: Path) -> bool:
        if self.identities is None:
            self.identities = set(map(_identity, self.guard.files()))
        return _identity(path) in self.identities


_WATCH: ContextVar[_Watch] = ContextVar("watch")


def current_guard() -> Guard:
    """The guard in force. A result keeps it, for when it is saved."""
    return _WATCH.get(_Watch()).guard


@contextmanager
def protecting(guard: Guard) -> Iterator[None]:
    """Add a guard to those in force, for the length of a block."""
    token = _WATCH.set(_Watch(current_guard() | guard))
    try:
        yield
    finally:
        _WATCH.reset(token)


def check_output(path: Path, columns: Sequence[str] = ()) -> None:
    """Refuse a path at which something valuable lies. `columns` are those of the table to be written, if known."""
    path, watch = path.expanduser(), _WATCH.get(_Watch())
    real = Path(os.path.realpath(path))
    log = _LOG.fullmatch(real.name)
    if any(real == Path(os.path.realpath(each)) for each in watch.guard.warehouses):
        problem = "is the warehouse"
    elif log and _is_database(real.with_name(log[1])):
        problem = f"is the name of the log of the DuckDB file {log[1]}"
    elif not path.is_file():
        return
    elif _is_database(path):
        problem = "is a DuckDB file, which the output would overwrite"
    elif watch.protects(path):
        problem = "is an input, which the output would overwrite"
    elif _has_labels(path, columns):
        problem = "is a sheet with labels in it, which the output would overwrite"
    else:
        return
    raise CollocError(f"{path} {problem}. Name another file for the output.")


def _identity(path: str | Path) -> Identity | None:
    """The same for all of a file's links."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _within(folder: str) -> Iterator[str]:
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (identity := _identity(parent)) in seen:
            folders.clear()
        seen.add(identity)
        yield from (f"{parent}{os.sep}{name}" for name in names)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(12)[8:] == b"DUCK"


def _has_labels(path: Path, columns: Sequence[str]) -> bool:
    """Whether this is an annotator's sheet, or an earlier output to which someone has added labels."""
    written = set(map(column_key, columns))
    for grid in _grids(path):
        names = set(header := list(map(column_key, grid.headers)))
        # The views of judgements have a sheet's columns too, and `round` besides.
        is_sheet = {"label", "answer"} & names and {"id", "comment"} & names and "round" not in names
        answers = _ANSWERS if is_sheet else _ANSWERS - written if written and written < names else set()
        places = [place for place, name in enumerate(header) if name in answers]
        try:
            if places and any(cell.strip() for _, row in grid.rows for at in places for cell in row[at : at + 1]):
                return True
        except CollocError:
            return True  # Someone has edited it, and what they typed cannot be read.
    return False


def _grids(path: Path) -> Iterator[CellGrid]:
    """The tables of pairs in a file, whatever its name."""
    finder = HeaderFinder(["base", "collocate"])
    with suppress(CollocError):
        yield from workbook_grids(path, finder) if zipfile.is_zipfile(path) else ()
    # No one can be asked for the encoding. Those of spreadsheets keep ASCII as it is, but for UTF-16.
    for encoding in ("utf-8", "utf-16"):
        with suppress(UnicodeError), open_text(path.open("rb"), encoding) as lines:
            yield from text_grids(str(path), lines, finder)
