"""Writes docs/api.md from the API's signatures and docstrings: `python docs/make_api.py`."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, NoneType
from typing import get_type_hints

from colloc_duck import Result, Warehouse
from colloc_duck.api.declaration import LARGEST, Argument, Parameter, operations_of, parameters_of

PAGE = Path(__file__).with_name("api.md")
OPENING = """\
# Reference

Look up a method of `colloc_duck.Warehouse`, or the command that goes with it. An option such as `min_freq` is
`--min-freq` in a shell. A *list* is one value or several. The last section describes what the methods return.
`python docs/make_api.py` writes this page.
"""


def _row(parameter: Parameter) -> str:
    option = parameter.option
    name = f"`{parameter.name}`" + (f" (`{option.flags[0]}`)" if option.flags else "")
    kind = {str: "text", dict: "dictionary", bool: "yes or no"}.get(parameter.kind, "number")
    kind += " list" * (parameter.repeats and parameter.kind is not dict)
    default = (
        "required"
        if parameter.is_required
        else ""
        if parameter.default in (None, (), "auto")
        else f"`{parameter.default}`"
    )
    meaning = option.help + f" One of {', '.join(option.choices)}." * bool(option.choices)
    meaning += f" At most {option.most:,}." * (option.most < LARGEST and parameter.name != "seed")
    meaning += " `None` or `--all` gives every row." * option.can_be_all
    return f"| {name} | {kind} | {default} | {meaning.replace('|', '&#124;').replace('<', '&lt;')} |"


def _section(title: str, doc: str, parameters: dict[str, Parameter]) -> Iterator[str]:
    yield from (f"### {title}", "", inspect.cleandoc(doc), "")
    if parameters:
        yield from ("| Option | Type | Default | Meaning |", "|---|---|---|---|", *map(_row, parameters.values()), "")


def _members(returned: type) -> Iterator[str]:
    if fields := [f"`{name}`" for name in getattr(returned, "__dataclass_fields__", ()) if name != "guard"]:
        yield f"- Attributes: {', '.join(fields)}."
    own = returned.__mro__[: returned.__mro__.index(Result)] if issubclass(returned, Result) else ()
    if own:
        yield "- All that a [Result](#result) has."
    for name, member in [item for each in own or [returned] for item in vars(each).items()]:
        if not name.startswith("_") and isinstance(member, property | FunctionType) and member.__doc__:
            given = (
                "" if isinstance(member, property) else f"({', '.join(list(inspect.signature(member).parameters)[1:])})"
            )
            yield f"- `{name}{given}`: {member.__doc__}"


def reference() -> str:
    lines, heading, classes = [OPENING, "## The warehouse", ""], None, {}
    lines += _section("`Warehouse(path)`", Warehouse.__init__.__doc__, parameters_of(Warehouse.__init__))
    for name, operation in operations_of(Warehouse).items():
        if operation.heading != heading:
            lines += [f"## {(heading := operation.heading)}", ""]
        parameters = inspect.signature(operation.function).parameters.values()
        arguments = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD][1:]
        title = f"`{name}({', '.join(arguments)})`"
        if operation.command:
            given = [each.upper() for each, own in operation.parameters.items() if isinstance(own.option, Argument)]
            title += f", or `{' '.join(['colloc-duck', operation.command, *given])}`"
        lines += _section(title, operation.function.__doc__, operation.parameters)
        if (returned := get_type_hints(operation.function)["return"]) not in (NoneType, list[str]):
            classes[returned.__name__] = returned
            lines += [f"Returns [{returned.__name__}](#{returned.__name__.lower()}).", ""]
    lines += ["## What is returned", ""]
    for name, returned in classes.items():
        lines += [f"### {name}", "", inspect.cleandoc(returned.__doc__), "", *_members(returned), ""]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
