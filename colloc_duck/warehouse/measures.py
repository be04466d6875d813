"""The association measures: their descriptions, and the SQL that defines them.

Each is a file `sql/measures/NAME.sql`: a header, then `select EXPRESSION` in the notation of `_notation.sql`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

COUNTS = ("frequency", "base_frequency", "collocate_frequency", "sample_size")

_FIELD = re.compile(r"^-- (Formula|Use|Reference|Order): (.*(?:\n--  .*)*)", re.MULTILINE)
_MACRO = re.compile(r"create macro (\w+)\((.*?)\) as (.*?);")
_TOKEN = re.compile(r"'[^']*'|\w+|.")

# The parameters and body of each building block, by name.
_Blocks = dict[str, tuple[list[str], str]]


@dataclass(frozen=True)
class Measure:
    """An association measure, as the header of its file describes it."""

    name: str
    formula: str
    use: str
    reference: str


@cache
def measures() -> dict[str, Measure]:
    """Every measure by name, in display order."""
    headers = {name: _header(source) for name, source in _sources().items() if not name.startswith("_")}
    names = sorted(headers, key=lambda name: (float(headers[name].get("Order", "inf")), name))
    return {name: Measure(name, *(headers[name][key] for key in ("Formula", "Use", "Reference"))) for name in names}


@cache
def definitions() -> str:
    """A script that creates or replaces the macro `measure.NAME` of every measure."""
    return "create schema if not exists measure;\n" + "".join(map(_definition, measures().values()))


@cache
def _sources() -> dict[str, str]:
    paths = (files("colloc_duck.sql") / "measures").iterdir()
    return {path.name.removesuffix(".sql"): path.read_text("utf-8") for path in paths if path.name.endswith(".sql")}


def _header(source: str) -> dict[str, str]:
    return {key: re.sub(r"\n-- +", " ", text) for key, text in _FIELD.findall(source)}


def _definition(measure: Measure) -> str:
    code = " ".join(re.sub(r"--.*", "", _sources()["_notation"] + _sources()[measure.name]).split())
    macros = [(name, re.findall(r"\w+", parameters), body) for name, parameters, body in _MACRO.findall(code)]
    blocks = {name: (parameters, body) for name, parameters, body in macros if name != measure.name}
    # A macro named after the measure is a longer form of it, with further arguments after the counts.
    forms: list[tuple[list[str], str]] = [([], code.rpartition("; select ")[2].rstrip(";"))]
    forms += [(parameters, body) for name, parameters, body in macros if name == measure.name]
    overloads = ", ".join(
        f"({', '.join([*COUNTS, *parameters])}) as {_inline(body, blocks, {})}" for parameters, body in forms
    )
    comment = f"{measure.formula}. {measure.use}".replace("'", "''")
    return (
        f"create or replace macro measure.{measure.name}{overloads};\n"
        f"comment on macro measure.{measure.name} is '{comment}';\n"
    )


def _inline(expression: str, blocks: _Blocks, arguments: dict[str, str]) -> str:
    """Write out the building blocks: in an attached file, one macro cannot find another."""
    written = []
    tokens = iter(_TOKEN.findall(expression))
    for token in tokens:
        if token in arguments:
            written.append(f"({arguments[token]})")
        elif token in blocks:
            parameters, body = blocks[token]
            values = [_inline(value, blocks, arguments) for value in _arguments(tokens)] if parameters else []
            written.append(f"({_inline(body, blocks, dict(zip(parameters, values, strict=True)))})")
        else:
            written.append(token)
    return "".join(written)


def _arguments(tokens: Iterator[str]) -> list[str]:
    """Consume a parenthesised argument list."""
    next(tokens)
    values, depth = [""], 0
    for token in tokens:
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if depth < 0:
            break
        if token == "," and depth == 0:
            values.append("")
        else:
            values[-1] += token
    return values
