"""What differs by language, as the files in languages/ give it."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from colloc_duck.grammars.settings import Settings

_FOLDER = files("colloc_duck.grammars") / "languages"


@dataclass(frozen=True)
class Rewrite:
    """A regular expression and its replacement, for the lemmas that have the `sign` and any given `upos`."""

    find: str
    replace: str
    upos: tuple[str, ...]
    sign: str


@dataclass(frozen=True)
class Language:
    """See languages/default.toml. `lists` has the words and labels that a grammar names with @."""

    lists: dict[str, tuple[str, ...]]
    lemma_marks: tuple[Rewrite, ...]
    capitals: str
    small_letters: str
    space: str
    particle: str
    reflexive: tuple[Rewrite, ...]
    headings: dict[str, tuple[str, ...]]
    citation: dict[str, Any] = field(compare=False)

    def fold(self, text: str) -> str:
        """The same for a text in any letter case, as `fold` in corpus/letters.sql."""
        small = text.translate(dict(zip(map(ord, self.capitals), self.small_letters, strict=False)))
        return "".join(letter.lower()[0] for letter in small).replace("ς", "σ")


@cache
def language(code: str | None) -> Language:
    """The rules of a language, or the default ones."""
    return read_language(_settings(code), f"language {code}")


def as_toml(code: str | None) -> str:
    """What a language means to counting, as the lines of a table."""
    return "".join(f"{key} = {_inline(value)}\n" for key, value in _settings(code).items() if key != "citation")


def read_language(values: object, place: str) -> Language:
    """A language from its TOML table. What that leaves out is as in default.toml."""
    table = Settings(values, place)
    table.allow(*_file("default"), "citation")
    table.values = _over(_file("default"), table.values)
    lists = {
        name: tuple(table.table(group).get(name, str, "").split())
        for group in ("words", "labels")
        for name in table.table(group).values
    }
    headings = {name: table.table("headings").texts(name) for name in table.table("headings").values}
    if any(len(pair) != 2 for pair in headings.values()):
        raise table.error("each relation under headings needs two: the base's, and the collocate's")
    return Language(
        lists=lists,
        headings=headings,
        lemma_marks=_rewrites(table, "lemma_marks") + _rewrites(table, "lemma_corrections"),
        reflexive=_rewrites(table, "reflexive"),
        citation=table.get("citation", dict, {}),
        **{key: table.get(key, str, "") for key in ("capitals", "small_letters", "space", "particle")},
    )


def _rewrites(table: Settings, key: str) -> tuple[Rewrite, ...]:
    rewrites = []
    for rule in (table.inner(each, key) for each in table.get(key, list, [])):
        rule.allow("find", "replace", "upos", "sign")
        find, replace, sign = (rule.get(name, str, "") for name in ("find", "replace", "sign"))
        rewrites.append(Rewrite(find, replace, rule.texts("upos"), sign))
    return tuple(rewrites)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


def _settings(code: str | None) -> dict[str, Any]:
    """A language's file over the default one. Without a file, the words and lemma marks are those of all the others."""
    names = sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if file.name.endswith(".toml"))
    if (name := re.split("[-_]", code or "")[0].lower()) in names:
        return _over(_file("default"), _file(name))
    every = [_file(name) for name in names]
    words = {key: " ".join(each.get("words", {}).get(key, "") for each in every) for key in _file("default")["words"]}
    marks = [rule for each in every for rule in each.get("lemma_marks", [])]
    return _over(_file("default"), {"words": words, "lemma_marks": marks})


def _over(default: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    shared = (key for key in own if isinstance(own[key], dict) and isinstance(default.get(key), dict))
    return default | own | {key: default[key] | own[key] for key in shared}


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_inline(key)} = {_inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(re.sub(r"\s+", " ", str(value)), ensure_ascii=False)
