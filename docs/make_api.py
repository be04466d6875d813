"""Writes docs/api.md from the API's signatures and docstrings: `python docs/make_api.py`."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

from colloc_duck import Result, Warehouse
from colloc_duck.api.declaration import LARGEST, Argument, Parameter, operations_of, parameters_of

PAGE = Path(__file__).with_name("api.md")
OPENING = """\
# Reference

Look up a method of `colloc_duck.Warehouse`, or the command that goes with it. An option such as `min_freq` is
`--min-freq` in a shell. One marked *list* takes one value or several. `python docs/make_api.py` writes this page.
"""


def _row(parameter: Parameter) -> str:
    option = parameter.option
    name = f"`{parameter.name}`" + (f" (`{option.flags[0]}`)" if option.flags else "") + " *list*" * parameter.repeats
    default = (
        "required" if parameter.is_required else "" if parameter.default in (None, ()) else f"`{parameter.default}`"
    )
    meaning = option.help + f" One of {', '.join(option.choices)}." * bool(option.choices)
    meaning += f" At most {option.most:,}." * (option.most < LARGEST and parameter.name != "seed")
    meaning += " `None` or `--all` gives every row." * option.can_be_all
    return f"| {name} | {default} | {meaning.replace('|', '&#124;').replace('<', '&lt;')} |"


def _section(title: str, doc: str, parameters: dict[str, Parameter]) -> Iterator[str]:
    yield from (f"### {title}", "", inspect.cleandoc(doc), "")
    if parameters:
        yield from ("| Option | Default | Meaning |", "|---|---|---|", *map(_row, parameters.values()), "")


def reference() -> str:
    lines, heading = [OPENING, "## The warehouse", ""], None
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
    lines += ["## Results", "", inspect.cleandoc(Result.__doc__), ""]
    for name in ("df", "rows", "arrow", "batches", "save"):
        method = getattr(Result, name)
        arguments = ", ".join(list(inspect.signature(method).parameters)[1:])
        lines.append(f"- `{name}({arguments})`: {method.__doc__}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
