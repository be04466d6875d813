"""The HTML templates, and sketches as one page that needs no server."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Any

import jinja2

from colloc_duck.errors import counted
from colloc_duck.lookup.cql import is_cql
from colloc_duck.lookup.sketch import Sketch

_POS_NAMES = {
    **{"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "PROPN": "proper noun", "PRON": "pronoun"},
    **{"ADP": "adposition", "DET": "determiner", "NUM": "numeral", "AUX": "auxiliary", "_": "untagged"},
}
_MEASURE_NAMES = {"log_dice": "logDice", "mi": "MI", "mi2": "MI²", "mi3": "MI³", "npmi": "NPMI", "emi": "EMI"}


def direction(text: object) -> str:
    """`rtl` if the first letter is written from right to left, else `ltr`."""
    kinds = (unicodedata.bidirectional(character) for character in str(text))
    return "ltr" if next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") == "L" else "rtl"


def number(value: Any, digits: int = 2) -> str:
    """A number for people to read."""
    if value is None:
        return "–"
    return (f"{value:,}" if isinstance(value, int) else f"{value:,.{digits}f}").replace("-", "−")


def share(value: float | None, values: Sequence[float | None]) -> int:
    """The length of a value's bar among those of others, in percent."""
    known = [each for each in values if each is not None]
    if value is None or max(known) == min(known):
        return 0 if value is None else 100
    shortest = 12 if min(known) else 0
    return round(shortest + (100 - shortest) * (value - min(known)) / (max(known) - min(known)))


def label(name: str) -> str:
    """A measure or column as a heading."""
    return _MEASURE_NAMES.get(name, name.replace("_", " "))


def as_query(word: str) -> str:
    """A concordance query that finds a word, even one that looks like CQL."""
    literal = re.escape(word).replace('"', '\\"')
    return f'[lemma="{literal}" | word="{literal}"]' if is_cql(word) else word


@cache
def templates(*packages: str) -> jinja2.Environment:
    """The templates of these packages, and the parts that all pages share."""
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(each) for each in (*packages, __package__)]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(direction=direction, number=number, share=share, label=label, counted=counted)
    environment.filters.update(as_query=as_query, repr=repr, file_name=lambda source: PurePath(source).name)
    environment.filters["pos"] = lambda tag: _POS_NAMES.get(tag, tag)
    return environment


def style_sheet() -> str:
    return (files(__package__) / "templates" / "style.css").read_text("utf-8")


def static_page(sketches: Sequence[Sketch]) -> str:
    """Sketches, with whatever `examples` their rows have."""
    return templates().get_template("static.html").render(sketches=sketches, style=style_sheet())
