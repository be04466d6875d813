"""Calls an operation with the values in the URL. The options that have a label are its query parameters and fields."""

import threading
from collections.abc import Container, Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any

from flask import g, request

from colloc_duck.api.declaration import Option, Parameter
from colloc_duck.api.shell import ShellVoice
from colloc_duck.dashboard.links import lines_link, pair_link
from colloc_duck.dashboard.request import (
    PAGE_ROWS,
    changed,
    corpus,
    link,
    metadata_fields,
    rankings,
    settings,
    text,
    warehouse,
)
from colloc_duck.lookup.words import LEMMA
from colloc_duck.report.pages import label, menu, templates

_MOST_ROWS = 1000
_TAGS = ["NOUN", "VERB", "ADJ", "ADV", "PROPN", "ADP"]
# Conditions and trends keep tables in the database `memory`, which all requests share.
_IN_MEMORY = threading.Lock()
_OUTSIDE_FORMS = {"page": "“Page”", "corpus": "the corpus menu"}
_PAGE = Parameter("page", 1, Option("", label="Page", least=1, most=10**6), int, repeats=False)


class PageVoice(ShellVoice):
    """Names an option by its field. What the page has no field for takes a command."""

    is_shell = False

    def option(self, name: str, value: object) -> str:
        if name not in g.get("fields", {}):
            return _OUTSIDE_FORMS.get(name) or super().option(name, value)
        return f"“{g.fields[name].option.label}”" + f" set to {value}" * isinstance(value, str)


def show_fields(method: str, defaults: Mapping[str, Any] = {}, fixed: Container[str] = ()) -> dict[str, Parameter]:
    """Give the page a field for each labelled option that it neither fixes nor has. A layout may need `defaults`."""
    corpus()
    earlier, declared = g.get("fields", {}), getattr(warehouse(), method).operation.parameters
    own = {
        name: replace(each, default=defaults.get(name, each.default))
        for name, each in declared.items()
        if each.option.label and name not in fixed and name not in earlier
    }
    if top := own.get("top"):
        own["top"] = replace(top, option=replace(top.option, least=1, most=_MOST_ROWS))
    g.fields, g.defaults = own | earlier, defaults
    g.where = value_of(g.fields["where"]) if "where" in g.fields else None
    return own


def arrange(*, kept: Iterable[str] = (), rare: Iterable[str] = (), **menus: Mapping[str, str]) -> None:
    """Lay out the form. `kept` fields go along unseen, `rare` ones show only if set, and some have own `menus`."""
    g.kept, g.rare, g.menus = {*g.get("kept", ()), *kept}, {*g.get("rare", ()), *rare}, g.get("menus", {}) | menus


def ask(method: str, defaults: Mapping[str, Any] = {}, /, **fixed: Any) -> Any:
    """An operation's answer to the values in the URL, and to those that the page has `fixed`."""
    values = {name: value_of(each) for name, each in show_fields(method, defaults, fixed).items()}
    if isinstance(values.get("word"), str):
        values["word"] = typed_word()
    with _IN_MEMORY if g.where or method == "trends" else nullcontext():
        return getattr(warehouse(), method)(corpus=corpus().name, **values, **fixed)


def page(template: str, **values: Any) -> str:
    """A view, inside the frame that all share."""
    frame = {"path": request.path, "args": request.args, "page_rows": PAGE_ROWS, "menu_of": _menu_of}
    frame |= {name: g.get(name) or {} for name in ("corpus", "corpora", "fields", "where", "kept", "rare")}
    frame |= {"link": link, "changed": changed, "lines_link": lines_link, "pair_link": pair_link}
    frame["origin"] = g.get("origin") or (request.path, settings("corpus", "page", "format", "unpaired"))
    return templates(__package__).get_template(template).render(frame | values)


def _menu_of(name: str) -> Mapping[str, str]:
    """A field's values with their texts, if it is a menu."""
    if name in g.get("menus", {}):
        return g.menus[name]
    if choices := g.fields[name].option.choices or (rankings() if name == "measure" else ()):
        return {each: label(each) for each in choices}
    if name == "relation":
        with warehouse().reading() as session:
            return menu((each for (each,) in session.rows("lookup/dashboard_relations.sql", corpus=corpus())), "all")
    return menu(metadata_fields()) if name == "by" else menu(_TAGS, "all") if name == "pos" else {}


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
