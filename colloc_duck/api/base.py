"""What every part of the Python API shares."""

from __future__ import annotations

import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from colloc_duck.errors import CollocError
from colloc_duck.output.guard import Guard, check_output, protecting

if TYPE_CHECKING:
    from colloc_duck.warehouse.resources import Resources
    from colloc_duck.warehouse.session import Session

DEFAULT_DB = Path("warehouse/collocations.duckdb")
_LARGEST = 10**15
# The parameters that name a file to write. Any other that names a file is an input.
_OUTPUTS = ("output", "report", "plot")
Names: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None


def listed(names: Names) -> list[str]:
    """One name or path, several, or none, as a list."""
    return [os.fspath(name) for name in ([names] if isinstance(names, str | os.PathLike) else names or ())]


def at_least(least: int, **options: int | None) -> None:
    """Refuse numbers that are too small, or too large for SQL."""
    for name, value in options.items():
        if value is not None and not least <= value <= _LARGEST:
            bound = f"at least {least}" if value < least else f"at most {_LARGEST:,}"
            raise CollocError(f"--{name.replace('_', '-')} is {value}, but must be {bound}.")


class Base:
    """A warehouse file. It is open only while a method runs, so other programs can use it in between.

    `memory` is a budget such as "4GB", beyond which DuckDB spills to disk. `show_sql` prints the SQL that runs.
    """

    def __init_subclass__(cls) -> None:
        """Every public method is an operation, so that none can forget the guard."""
        for name, method in list(vars(cls).items()):
            if inspect.isfunction(method) and not name.startswith("_") and not hasattr(Base, name):
                setattr(cls, name, _operation(method))

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        memory: str | None = None,
        threads: int | None = None,
        show_sql: bool = False,
    ) -> None:
        from colloc_duck.warehouse.resources import Resources

        self.path = Path(path or os.environ.get("COLLOC_DUCK_DB") or DEFAULT_DB).expanduser()
        self.resources = Resources.of(memory, threads)
        self._echo = (lambda sql: print(sql, file=sys.stderr)) if show_sql else None

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def reading(self) -> AbstractContextManager[Session]:
        """A read-only session."""
        from colloc_duck.warehouse.file import reading

        return reading(self.path, self.resources, self._echo)

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Session]:
        """A session whose changes take effect all at once when it ends, or not at all."""
        from colloc_duck.warehouse.file import writing

        with writing(self.path, self.resources, self._echo, create=create) as session:
            yield session
            if session.changed and session.value("select count(*) from coded.models"):
                from colloc_duck.ranking.word_weights import refresh

                refresh(session)

    def protect_inputs(self, output: Path, arguments: Mapping[str, Any] | None = None) -> None:
        """Refuse now an output that an operation with these arguments would refuse to write at its end."""
        with protecting(self._guard(arguments or {})):
            check_output(output)

    def _guard(self, arguments: Mapping[str, Any]) -> Guard:
        """Protects the warehouse, the files that it was made from, and those that the arguments name."""
        named = {name: _texts(value) for name, value in arguments.items() if name not in _OUTPUTS}
        # A parser passes over the CoNLL-U in a folder, so its earlier parses may lie among the texts.
        searched = [] if arguments.get("save_parse") else named.get("paths", []) + named.get("source", [])
        path = self.path.absolute()
        own = Guard(warehouses=(path,), sources=(functools.partial(_made_from, path, self.resources),))
        return own | Guard.of(chain(*named.values()), searched)


def _operation(method: Callable[..., Any]) -> Callable[..., Any]:
    """Check a method's outputs before it runs. What it writes, and the results that it makes, are under its guard."""
    names = list(inspect.signature(method).parameters)[1:]

    @functools.wraps(method)
    def guarded(self: Base, /, *values: Any, **options: Any) -> Any:
        values = tuple(map(_rereadable, values))
        options = {name: _rereadable(value) for name, value in options.items()}
        arguments = dict(zip(names, values, strict=False)) | options
        if method.__name__ == "save_model":
            arguments["output"] = arguments.pop("path", None)
        with protecting(self._guard(arguments)):
            for output in filter(None, map(arguments.get, _OUTPUTS)):
                check_output(Path(output))
            return method(self, *values, **options)

    return guarded


def _rereadable(value: Any) -> Any:
    return list(value) if isinstance(value, Iterator) else value


def _texts(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [os.fspath(each) for each in values if isinstance(each, str | os.PathLike)]


def _made_from(path: Path, resources: Resources) -> list[str]:
    from colloc_duck.warehouse.file import recorded_files

    return recorded_files(path, resources)
