"""The HTML templates, and sketches as one page that needs no server."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any

import jinja2

from colloc_duck.errors import CollocError, counted
from colloc_duck.lookup.cql import is_cql
from colloc_duck.lookup.scope import names_left_out
from colloc_duck.lookup.sketch import Sketch, add_examples
from colloc_duck.lookup.words import UnknownWord
from colloc_duck.output.replacing import replacing
from colloc_duck.voice import command, option
from colloc_duck.warehouse.session import Session

MAX_WORDS = 1000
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


def menu(values: Iterable[str], for_none: str = "") -> dict[str, str]:
    """Each value with its text, after an empty one if that has a text."""
    return ({"": for_none} if for_none else {}) | {value: value for value in values}


def as_query(word: str) -> str:
    """A concordance query that finds a word, even one that looks like CQL or has a wildcard."""
    literal = re.escape(word).replace('"', '\\"')
    return f'[lemma="{literal}" | word="{literal}"]' if is_cql(word) or set(word) & set("*?|") else word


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
    environment.filters.update(menu=menu, as_query=as_query, file_name=lambda source: PurePath(source).name)
    environment.filters["pos"] = lambda tag: _POS_NAMES.get(tag, tag)
    return environment


def style_sheet() -> str:
    return (files(__package__) / "templates" / "style.css").read_text("utf-8")


def write_pages(
    session: Session, sketch_of: Callable[[str], Sketch], words: list[str], path: Path, examples: int
) -> list[str]:
    """Write the words' sketches as one page, and return notices of the words that have none or may mean another."""
    if not words:
        raise CollocError(f"Name some headwords, or a file of them with {option('words')}.")
    if len(words) > MAX_WORDS:
        raise CollocError(f"A page holds {MAX_WORDS:,} headwords. For more, use {command('export', words='FILE')}.")
    if path.suffix.lower() not in (".html", ".htm"):
        raise CollocError(f"{path}: end the name in .html.")
    found, missing = {}, []
    for word in words:
        try:
            sketch = sketch_of(word)
            found[(*sketch.headword.terms, *sketch.notes)] = sketch
        except UnknownWord as error:
            missing.append(error)
    if not (sketches := list(found.values())):
        raise missing[0]
    if examples:
        add_examples(session, sketches, examples)
    with replacing(path) as draft:
        draft.write_text(
            templates().get_template("static.html").render(sketches=sketches, missing=missing, style=style_sheet()),
            "utf-8",
        )
    named = sum(entry.names for sketch in sketches for entry in sketch.entries)
    readings = [" ".join(sketch.headword.notices) for sketch in sketches if sketch.headword.others]
    return [*map(str, missing), *readings, *names_left_out(named)]
