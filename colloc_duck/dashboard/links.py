"""From a count to the lines behind it."""

from collections.abc import Iterable, Mapping
from typing import Any

from flask import g, request

from colloc_duck.dashboard.request import corpus, link, settings
from colloc_duck.lookup.expressions import PHRASAL
from colloc_duck.warehouse.templates import KEY


def lines_link(title: str, cells: Iterable[str | None], count: str = "frequency") -> str:
    """The lines of a row of the present table. The table's own look-up finds them, under all of its settings."""
    given = {**g.defaults, **{name: values for name, values in settings().items() if any(values)}}
    # No word has a tab in it.
    row = {"of": request.path[1:], "count": count, "row": "\t".join(cell or "" for cell in cells), "title": title}
    return link("/lines", **given | row | {"page": None, "sort": None}) if corpus().has_tokens else ""


def pair_link(path: str, pair: Mapping[str, Any], **values: Any) -> str:
    """A view of one pair, by its whole key. A phrase has no part of speech, and a phrasal verb no relation."""
    key = {name: pair.get(name) for name in KEY} | {"exact": 1}
    if key["relation"] == PHRASAL:
        key["relation"] = None
    if path == "/breakdown":
        key["query"] = key.pop("base")
    return link(path, **key, **({"of": "examples"} if path == "/lines" else {}), **values)
