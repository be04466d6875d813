"""Calls an operation with the values in the URL. The options that have a label are its query parameters and fields."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import g, request

from colloc_duck.api.declaration import Option, Parameter
from colloc_duck.api.shell import ShellVoice
from colloc_duck.dashboard.request import PAGE_ROWS, corpus, text, warehouse
from colloc_duck.lookup.words import LEMMA

_MOST_ROWS = 1000
_PAGE = Parameter("page", 1, Option("", label="Page", least=1, most=10**6), int, repeats=False)


class PageVoice(ShellVoice):
    """Names an option by its field. What the page has no field for takes a command."""

    is_shell = False

    def option(self, name: str, value: object) -> str:
        if name not in g.get("fields", {}):
            return "“Page”" if name == "page" else super().option(name, value)
        return f"“{g.fields[name].option.label}”" + f" set to {value}" * isinstance(value, str)


def show_fields(method: str, defaults: Mapping[str, Any] = {}, fixed: Container[str] = ()) -> None:
    """Give the page a field for each labelled option that it does not fix. Only a layout may need other `defaults`."""
    declared = getattr(warehouse(), method).operation.parameters
    g.fields = {
        name: replace(each, default=defaults.get(name, each.default))
        for name, each in declared.items()
        if each.option.label and name not in fixed
    }
    g.where = value_of(g.fields["where"]) if "where" in g.fields else None
    if top := g.fields.get("top"):
        g.fields["top"] = replace(top, option=replace(top.option, least=1, most=_MOST_ROWS))


def ask(method: str, defaults: Mapping[str, Any] = {}, /, **fixed: Any) -> Any:
    """An operation's answer to the values in the URL, and to those that the page has `fixed`."""
    show_fields(method, defaults, fixed)
    values = {name: value_of(each) for name, each in g.fields.items()}
    if isinstance(values.get("word"), str):
        values["word"] = typed_word()
    where = g.pop("where")  # Links keep conditions only if they have worked, or no page could be reached.
    answer = getattr(warehouse(), method)(corpus=corpus().name, **values, **fixed)
    g.where = where
    return answer


def offset() -> int:
    """The rows before the URL's page."""
    return (value_of(_PAGE) - 1) * PAGE_ROWS


def typed_word() -> str:
    """The URL's word. A link says that it is a lemma, whatever else it may be a form of."""
    return LEMMA * bool(text("lemma")) + text("word")


def value_of(parameter: Parameter) -> Any:
    """The URL's value for a parameter, or else its default."""
    if not (every := [each.strip() for each in request.args.getlist(parameter.name) if each.strip()]):
        return "" if parameter.is_required else parameter.default
    given: Any = every[0]
    if parameter.kind is bool:
        return given.lower() not in ("0", "false", "no", "off")
    if parameter.kind in (int, float):
        with suppress(ValueError):
            given = parameter.kind(given)
    elif parameter.repeats:
        given = every
    return parameter.checked(given)
