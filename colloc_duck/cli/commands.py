"""Makes a command of an operation."""

import glob
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Parameter, parameters_of
from colloc_duck.cli.printing import DEMO_DB, REPORTS, Destination, notify
from colloc_duck.errors import CollocError


class Spreading(TyperCommand):
    """Takes `--annotator ann bob` for `--annotator ann --annotator bob`, once the arguments have been given."""

    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        options = {flag: each for each in self.params if each.param_type_name == "option" for flag in each.opts}
        arguments = [each.nargs for each in self.params if each.param_type_name == "argument"]
        wanted = len(words) if -1 in arguments else len(arguments)
        spread, repeatable, rest = [], None, iter(words)
        for word in rest:
            if word.startswith("-"):
                option = options.get(word)
                repeatable = word if option and option.multiple else None
                spread += [word, *islice(rest, option is not None and not getattr(option, "is_flag", False))]
            else:
                spread += [repeatable, word] if repeatable and wanted <= 0 else [word]
                wanted -= 1
        return super().parse_args(context, spread)


def command_of(warehouse: type[Base], method: str) -> Callable[..., None]:
    """A function for Typer. Only what the user gave is passed on, so every default is the API's."""
    operation = getattr(warehouse, method).operation
    own, report = operation.parameters, REPORTS.get(method)
    opening = {f"opening_{name}": each for name, each in parameters_of(warehouse.__init__).items()}
    writing = {} if report else {f"writing_{name}": each for name, each in parameters_of(Destination).items()}

    def run(**given: Any) -> None:
        def values(parameters: dict[str, Parameter]) -> dict[str, Any]:
            return {
                each.name: _value(each, given[key]) for key, each in parameters.items() if given[key] not in (None, [])
            }

        usual: dict[str, Any] = {"path": DEMO_DB} if method == "demo" else {}
        opened = warehouse(**usual | values(opening))
        arguments = {name: None for name, each in own.items() if each.option.may_be_empty} | values(own)
        for name in [name for name in own if given.get(f"all_{name}")]:
            if arguments.setdefault(name, None) is not None:
                raise CollocError(f"Give either {own[name].flags[0]} or --all, not both.")
        if report:
            notify(report(getattr(opened, method)(**arguments), **arguments))
            return
        destination = Destination(**values(writing))
        destination.check(operation.guard(opened, arguments))
        if operation.bare and next(iter(own)) not in arguments:
            if arguments.keys() - {"corpus"}:
                raise typer.BadParameter(f"{next(iter(own)).upper()} is missing.")
            destination.show(getattr(opened, operation.bare)(), opened, method)
            return
        streaming = {"stream": True} if "stream" in inspect.signature(operation.function).parameters else {}
        destination.show(getattr(opened, method)(**arguments, **streaming), opened, method)

    parameters = [
        each
        for key, parameter in (own | writing | opening).items()
        for each in _for_typer(
            key, parameter, parameter.is_required and not (operation.bare or parameter.option.may_be_empty)
        )
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    run.__doc__ = _in_shell(inspect.cleandoc(operation.function.__doc__).partition("\n\nIn Python")[0], own)
    return run


def _for_typer(key: str, parameter: Parameter, is_required: bool) -> Iterator[inspect.Parameter]:
    declared, default, flags = parameter.option, parameter.default, list(parameter.flags)
    kind: Any = str if parameter.kind is dict else parameter.kind
    metavar = declared.metavar or "|".join(declared.choices) or ("N" if kind is not str else "NAME")
    shown = str(default) if type(default) in (int, float, str) and default != "auto" else False
    if isinstance(declared, Argument):
        setting = typer.Argument(metavar=declared.metavar or parameter.name.upper(), help=declared.help)
    elif kind is bool:
        flags[0] += f"/--no-{flags[0][2:]}" * (default is not False)
        setting = typer.Option(*flags, help=declared.help + " On by default." * (default is True), show_default=False)
    else:
        text = declared.help + " May be repeated." * parameter.repeats + f"  [default: {shown}]" * bool(shown)
        setting = typer.Option(*flags, metavar=metavar, help=text, show_default=False)
    kind = list[kind] if parameter.repeats or declared.is_single else kind
    yield _keyword(key, kind, setting, is_required)
    if declared.can_be_all:
        yield _keyword(f"all_{key}", bool, typer.Option("--all", help=f"Every row, in place of {flags[0]}."), False)


def _keyword(name: str, kind: Any, setting: Any, is_required: bool) -> inspect.Parameter:
    annotation = Annotated[kind, setting] if is_required else Annotated[kind | None, setting]
    default = inspect.Parameter.empty if is_required else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _value(parameter: Parameter, value: Any) -> Any:
    if parameter.option.is_searched and sys.platform == "win32":  # Its shells leave globs to the program.
        return [path for given in value for path in sorted(glob.glob(given, recursive=True)) or [given]]  # noqa: PTH207
    if parameter.option.is_single:
        if len(value) > 1:
            raise typer.BadParameter(f"{parameter.flags[0]} can be given only once.")
        return value[0]
    if parameter.kind is not dict:
        return value
    if bare := [pair for pair in value if "=" not in pair]:
        raise CollocError(f"{parameter.flags[0]} {bare[0]} has no value. Write it as {bare[0]}=VALUE.")
    return {name.strip().lstrip("$"): text for name, text in (pair.split("=", 1) for pair in value)}


def _in_shell(text: str, parameters: dict[str, Parameter]) -> str:
    """A docstring, with the parameters that it names as options."""
    flags = {name: each.flags[0] for name, each in parameters.items() if not isinstance(each.option, Argument)}
    return re.sub(r"`(\w+)`", lambda found: flags.get(found[1], found[0]), text)
