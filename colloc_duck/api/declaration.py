"""How an operation is declared: a method whose signature has each option's type, default, bounds and help.

The commands, the dashboard's forms and the API reference are all read from these signatures.
"""

import functools
import inspect
import math
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, ParamSpec, TypeVar, get_args, get_origin

from colloc_duck.errors import CollocError, unknown
from colloc_duck.output.guard import Guard, check_output, protecting
from colloc_duck.output.result import Result
from colloc_duck.voice import option

LARGEST = 10**15  # Far above any corpus, and far below what overflows in SQL.
P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Option:
    """What a parameter means. One without an Option is for Python alone.

    A `Literal` type gives the `choices`. `label` names its field on a page.
    `flags` are only needed where the command's option is not `--the-name`.
    `can_be_all` lets None mean every row. `may_be_empty` lets a command go without a parameter that has no default.
    `is_output` marks a file to be written. `is_searched` marks folders and globs, whose files no output may replace.
    `is_single` has a command refuse a second value, where users might take it to be added to the first.
    """

    help: str
    metavar: str = ""
    label: str = ""
    least: float = 0
    most: float = LARGEST
    choices: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    flags: Sequence[str] = ()
    repeats: bool | None = None
    can_be_all: bool = False
    may_be_empty: bool = False
    is_output: bool = False
    is_searched: bool = False
    is_single: bool = False


class Argument(Option):
    """A parameter that a command takes by its position."""


@dataclass(frozen=True)
class Parameter:
    """`kind` is bool, int, float, dict or str, and `types` are all that the annotation allows."""

    name: str
    default: Any
    option: Option
    kind: type
    repeats: bool
    types: frozenset[Any] = frozenset()

    @property
    def is_required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def flags(self) -> Sequence[str]:
        return self.option.flags or ["--" + self.name.replace("_", "-")]

    def checked(self, value: Any) -> Any:
        """A value within its bounds, or a choice in its usual spelling."""
        if Any in self.types or (value is None and NoneType in self.types) or value is self.default:
            return value
        if isinstance(value, str) and value == self.default:
            return value
        if self.repeats and self.kind is int:
            return [self._number(each) for each in (value if isinstance(value, Iterable) else [value])]
        if self.kind in (int, float):
            return self._number(value)
        if self.option.choices:
            spellings = {_loose(each): each for each in self.option.choices} | dict(self.option.aliases)
            if (choice := spellings.get(_loose(str(value)))) is None:
                raise unknown("choice", str(value), self.option.choices, option(self.name))
            return choice
        if self.kind is dict and not isinstance(value, Mapping):
            raise self._refusal(value, "a dictionary")
        if self.kind is str and not isinstance(value, str | os.PathLike):
            if not (self.types & {Iterable, Sequence} and isinstance(value, Iterable)):
                raise self._refusal(value, "one name or path" if os.PathLike in self.types else "text")
            value = list(value)
            if not all(isinstance(each, str | os.PathLike) for each in value):
                raise self._refusal(value, "a list of names")
        return value

    def _refusal(self, value: Any, rule: str) -> CollocError:
        return CollocError(f"{option(self.name)} is {value!r:.40}, but must be {rule}.")

    def _number(self, value: Any) -> Any:
        if not isinstance(value, numbers.Real) or not math.isfinite(value) or self.kind(value) != value:
            rule = "a whole number" if self.kind is int else "a number"
        elif value < self.option.least:  # type: ignore[operator]
            rule = f"at least {self.option.least:,}"
        elif value > self.option.most:  # type: ignore[operator]
            rule = f"at most {self.option.most:,}"
        else:
            return self.kind(value)
        raise self._refusal(value, rule)


@dataclass(frozen=True)
class Operation:
    """A method of the API. `command` is its name in a shell; given no argument, that runs the method `bare`."""

    function: Callable[..., Any]
    command: str | None = None
    bare: str | None = None
    heading: str = ""

    @property
    def parameters(self) -> dict[str, Parameter]:
        return parameters_of(self.function)

    def guard(self, warehouse: Any, arguments: Mapping[str, Any]) -> Guard:
        """Protects the warehouse, the files that it was made from, and those that the arguments name."""
        given = [(each.option, _names(arguments.get(name))) for name, each in self.parameters.items()]
        named = chain.from_iterable(names for declared, names in given if not declared.is_output)
        searched = chain.from_iterable(names for declared, names in given if declared.is_searched)
        # A parser passes over the CoNLL-U in a folder, so its earlier parses may lie among the texts.
        return warehouse.guard() | Guard.of(named, () if arguments.get("save_parse") else searched)


def operation(command: str | None = None, *, bare: str | None = None) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Declare a method. Its options are checked before it runs, and what it writes can replace nothing of value."""

    def declare(function: Callable[P, R]) -> Callable[P, R]:
        declared = Operation(function, command, bare)

        @functools.wraps(function)
        def run(*values: Any, **options: Any) -> R:
            try:
                arguments = inspect.signature(function).bind(*values, **options).arguments
            except TypeError as error:
                raise TypeError(f"{function.__name__}(): {error}") from None
            for name in declared.parameters.keys() & arguments.keys():
                arguments[name] = declared.parameters[name].checked(arguments[name])
            with protecting(declared.guard(arguments["self"], arguments)):
                for name, parameter in declared.parameters.items():
                    if parameter.option.is_output and arguments.get(name):
                        check_output(Path(arguments[name]))
                return function(**arguments)  # type: ignore[call-arg]

        run.operation = declared  # type: ignore[attr-defined]
        return run

    return declare


def in_rows(method: Callable[P, Any], command: str, summary: str) -> Callable[P, Result]:
    """An operation with the options of another, whose object it gives as rows."""

    @functools.wraps(method)
    def rows(*values: P.args, **options: P.kwargs) -> Result:
        return method(*values, **options).result()

    rows.__name__, rows.__qualname__, rows.__doc__ = command, command, summary
    rows.__annotations__ = method.__annotations__ | {"return": Result}
    rows.__signature__ = inspect.signature(method).replace(return_annotation=Result)  # type: ignore[attr-defined]
    rows.operation = Operation(rows, command)  # type: ignore[attr-defined]
    return rows


def operations_of(warehouse: type) -> dict[str, Operation]:
    """Each operation by its method's name, in the order of declaration and under the heading of its class."""
    members = [(name, member, base) for base in warehouse.__mro__ for name, member in vars(base).items()]
    return {
        name: replace(member.operation, heading=base.heading)  # type: ignore[attr-defined]
        for name, member, base in members
        if hasattr(member, "operation")
    }


@functools.cache
def parameters_of(function: Callable[..., Any]) -> dict[str, Parameter]:
    """The parameters that have an Option."""
    found = {}
    for name, each in inspect.signature(function).parameters.items():
        if get_origin(each.annotation) is Annotated:
            annotation, *_, declared = get_args(each.annotation)
            kinds = set(_kinds(annotation))
            kind = dict if Mapping in kinds else next((kind for kind in (bool, int, float) if kind in kinds), str)
            repeats = bool(kinds & {Iterable, Sequence, Mapping}) if declared.repeats is None else declared.repeats
            if kind is str and Literal in kinds:
                declared = replace(declared, choices=[each for each in _kinds(annotation) if isinstance(each, str)])
            found[name] = Parameter(name, each.default, declared, kind, repeats, frozenset(kinds))
    return found


def _kinds(annotation: Any) -> Iterator[Any]:
    yield get_origin(annotation) or annotation
    for inner in get_args(annotation) if get_origin(annotation) not in (Mapping, os.PathLike) else ():
        yield from _kinds(inner)


def _loose(text: str) -> str:
    return text.strip().lower().replace("_", "").replace("-", "").removesuffix("s")


def _names(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [os.fspath(each) for each in values if isinstance(each, str | os.PathLike)]
