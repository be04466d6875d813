"""Decides whether a file may be written over. Every output passes through here."""

# The names may be any text that a user passed, which pathlib would refuse or tidy.
# ruff: noqa: PTH109, PTH111, PTH116, PTH118, PTH207

import glob
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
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


def check_output(path: Path, draft: Path | None = None) -> None:
    """Refuse a path at which something valuable lies. `draft` is what is to take its place, once it is written."""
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
    elif _loses_labels(path, draft):
        problem = "is a table with labels in it, which the output would overwrite"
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


def _loses_labels(path: Path, draft: Path | None) -> bool:
    """Whether this is an annotator's filled sheet, or another table with a column of labels that the draft lacks."""
    for grid in _grids(path):
        names = set(map(column_key, grid.headers))
        # The views of judgements have a sheet's columns too, and `round` besides.
        if {"label", "answer"} & names and {"id", "comment"} & names and "round" not in names:
            if _filled(grid):
                return True
        elif draft and (filled := _filled(grid)) and filled.difference(*map(_filled, _grids(draft))):
            return True
    return False


def _filled(grid: CellGrid) -> set[str]:
    """The columns for an annotator's answers in which something stands."""
    places = {place: name for place, name in enumerate(map(column_key, grid.headers)) if name in _ANSWERS}
    try:
        rows = grid.rows if places else ()
        return {name for _, row in rows for at, name in places.items() if at < len(row) and row[at].strip()}
    except CollocError:
        return set(places.values())  # Someone has edited it, and what they typed cannot be read.


def _grids(path: Path) -> Iterator[CellGrid]:
    """The tables in a file, whatever its name: from its first row, and from a header of pairs under a title."""
    for finder in (HeaderFinder([]), HeaderFinder(["base", "collocate"])):
        with suppress(CollocError):
            yield from workbook_grids(path, finder) if zipfile.is_zipfile(path) else ()
        # No one can be asked for the encoding. Those of spreadsheets keep ASCII as it is, but for UTF-16.
        for encoding in ("utf-8", "utf-16"):
            with suppress(UnicodeError), open_text(path.open("rb"), encoding) as lines:
                yield from text_grids(str(path), lines, finder)
