"""Reads grammars from TOML, and says what is wrong with them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from importlib.resources import files
from math import prod
from pathlib import Path
from typing import Any

import duckdb

from colloc_duck.errors import CollocError, unknown
from colloc_duck.grammars.model import FAMILY, Arc, Condition, Grammar, Relation, Slot, TagSequence, Window
from colloc_duck.text_files import read_text
from colloc_duck.ud import UPOS
from colloc_duck.voice import option

MAX_WINDOW = 50
MAX_SEQUENCE = 20
MAX_LAYOUTS = 64
MAX_BITS = 63  # Relations and distinct word conditions each get a bit of a bigint.
MAX_BYTES = 4 << 20

_WINDOW_NAME = re.compile(r"window:(?:([0-9]+):)?([0-9]+)")
_CONDITION_KEYS = ("upos", "not_upos", "xpos", "lemma", "not_lemma", "lemma_regex", "feats")
_RELATION_KEYS = ("description", "base_heading", "collocate_heading")
_TYPE_NAMES = {str: "text in quotes", bool: "true or false", int: "a whole number", dict: "a table", list: "a list"}


def shipped() -> list[str]:
    """The names of the grammars that come with the package."""
    names = (file.name for file in files("colloc_duck.grammars").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def load_grammar(name: str | Path) -> Grammar:
    """A shipped grammar, `window:RIGHT`, `window:LEFT:RIGHT`, or a TOML file."""
    name = str(name)
    if span := _WINDOW_NAME.fullmatch(name.lower()):
        sides = f"left = {int(span[1] or 0)}, right = {int(span[2])}"
        return parse_grammar(name, re.sub("left = 0, right = 5", sides, load_grammar("window").definition))
    if name.lower() in shipped():
        name = name.lower()
        return parse_grammar(name, (files("colloc_duck.grammars") / f"{name}.toml").read_text("utf-8"))
    path = Path(name).expanduser()
    if not path.is_file():
        raise unknown("grammar or file", name, shipped())
    if path.stat().st_size > MAX_BYTES:
        raise CollocError(f"{path}: a grammar may be at most {MAX_BYTES >> 20} MB. Check that this is the right file.")
    return parse_grammar(path.stem, unicodedata.normalize("NFC", read_text(path)), str(path))


def load_grammars(names: Sequence[str | Path]) -> list[Grammar]:
    """Grammars that can be counted in one corpus."""
    grammars = [load_grammar(name) for name in dict.fromkeys(names)]
    _refuse_clashes(grammars)
    return grammars


def parse_grammar(name: str, definition: str, place: str = "") -> Grammar:
    """A grammar from its TOML text. Errors start with `place`."""
    place = place or name
    try:
        top = _Table(tomllib.loads(definition), place)
    except tomllib.TOMLDecodeError as error:
        raise CollocError(f"{place}: this is not valid TOML: {error}.") from None
    switches = ("lowercase", "arabic_spelling", "particles", "conjuncts")
    top.allow("description", *switches, "relations")
    tables = top.get("relations", dict, {})
    if not tables:
        raise top.error("the grammar has no relations. Add a table such as [relations.obj]")
    relations = tuple(_relation(key, _Table(table, f"{place}: relation {key}")) for key, table in tables.items())
    settings = {switch: top.get(switch, bool, False) for switch in switches}
    grammar = Grammar(name, definition, relations, top.get("description", str, ""), **settings)
    if max(len(relations), len(grammar.bits)) > MAX_BITS:
        raise top.error(f"a grammar may have {MAX_BITS} relations and {MAX_BITS} kinds of word. Split it in two")
    _refuse_clashes([grammar])
    return grammar


def _refuse_clashes(grammars: Sequence[Grammar]) -> None:
    seen: list[tuple[str, Grammar]] = []
    for grammar in grammars:
        for relation in grammar.relations:
            for name, other in seen:
                if _covers(name, relation.name) or _covers(relation.name, name):
                    raise CollocError(
                        f"Relation {name!r} of grammar {other.name} clashes with {relation.name!r} of {grammar.name}. "
                        f"Rename one, or load the files as two corpora with {option('corpus')}."
                    )
            seen.append((relation.name, grammar))


def _covers(name: str, other: str) -> bool:
    return name == other or (name.endswith(FAMILY) and other.startswith(name[:-1]))


class _Table:
    """A TOML table that knows where it stands."""

    def __init__(self, values: object, place: str) -> None:
        self.place = place
        if not isinstance(values, dict):
            raise self.error('this must be a table, such as { upos = "NOUN" }')
        self.values: dict[str, Any] = {key.lower(): value for key, value in values.items()}

    def error(self, cause: str) -> CollocError:
        return CollocError(f"{self.place}: {cause}.")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                raise unknown("key", key, keys, self.place)

    def get(self, key: str, kind: type, default: Any) -> Any:
        value = self.values.get(key, default)
        if key in self.values and type(value) is not kind:
            raise self.error(f"{key} must be {_TYPE_NAMES[kind]}")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) and text.strip() for text in texts) or (key in self.values and not texts):
            raise self.error(f"{key} must be text in quotes, or a list of such texts")
        return tuple(text.strip() for text in texts)

    def labels(self, key: str) -> tuple[str, ...]:
        """Labels as typed, since some schemes have capitals, and as UD writes them."""
        return tuple(dict.fromkeys(label for text in self.texts(key) for label in (text, text.lower())))

    def pattern(self, key: str) -> str:
        """A regular expression, checked by the engine that will run it."""
        if pattern := self.get(key, str, ""):
            try:
                duckdb.cursor().execute("select regexp_full_match('', $pattern)", {"pattern": pattern}).fetchall()
            except duckdb.Error as error:
                raise self.error(f"{key} is not a regular expression: {error}") from None
        return pattern

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.get(key, str, default)
        if value is None:
            raise self.error(f"{key} is missing. Set it to {' or '.join(map(repr, choices))}")
        if value.lower() not in choices:
            raise unknown(key, value, choices, self.place)
        return value.lower()

    def table(self, key: str) -> "_Table":
        return _Table(self.values.get(key, {}), f"{self.place}: {key}")


def _condition(table: _Table, *other_keys: str) -> Condition:
    table.allow(*_CONDITION_KEYS, *other_keys)
    for tag in table.texts("upos") + table.texts("not_upos"):
        if tag.upper() not in UPOS:
            raise unknown("UD tag", tag, UPOS, table.place)
    feats = []
    for feature in (each for text in table.texts("feats") for each in text.split("|")):
        name, _, values = feature.partition("=")
        if not (name.strip() and values.strip()):
            raise table.error(f'{feature!r} is not a feature with a value. Write it like feats = "Case=Gen,Acc"')
        feats.append((name.strip(), tuple(value.strip() for value in values.split(","))))
    xpos, lemma_regex = table.pattern("xpos"), table.pattern("lemma_regex")
    upos, not_upos = (tuple(tag.upper() for tag in table.texts(key)) for key in ("upos", "not_upos"))
    return Condition(upos, not_upos, xpos, table.texts("lemma"), table.texts("not_lemma"), tuple(feats), lemma_regex)


def _relation(name: str, table: _Table) -> Relation:
    kinds = {"deprel": _arc, "sequence": _sequence, "window": _window}
    given = [key for key in kinds if key in table.values]
    if not given:
        table.allow(*kinds, *_RELATION_KEYS, "head", "dependent", "base", "node", "collocate")
    if len(given) != 1:
        raise table.error("a relation needs exactly one of deprel, sequence and window")
    return kinds[given[0]](table, name=name, **{key: table.get(key, str, "") for key in _RELATION_KEYS})


def _arc(table: _Table, **common: Any) -> Arc:
    table.allow(*_RELATION_KEYS, "deprel", "not_deprel", "head", "dependent", "base", "preposition", "unordered")
    unordered, is_family = table.get("unordered", bool, False), common["name"].endswith(FAMILY)
    preposition = table.get("preposition", bool, True if is_family else None)
    if is_family and (unordered or not preposition):
        raise table.error("a name that ends in :* stands for prepositions, so the pair must have one and be ordered")
    return Arc(
        deprel=table.labels("deprel"),
        not_deprel=table.labels("not_deprel"),
        head=_condition(table.table("head")),
        dependent=_condition(table.table("dependent")),
        base=table.choice("base", ("head", "dependent"), "head" if unordered else None),
        preposition=preposition,
        unordered=unordered,
        **common,
    )


def _slot(table: _Table) -> Slot:
    condition = _condition(table, "role", "repeat", "absent", "label")
    repeat = table.get("repeat", list, [1, 1])
    if len(repeat) != 2 or not all(type(count) is int for count in repeat) or not 0 <= repeat[0] <= repeat[1]:
        raise table.error("repeat must be the least and the most words, such as [0, 2]")
    role = table.choice("role", ("base", "collocate")) if "role" in table.values else None
    slot = Slot(condition, role, tuple(repeat), table.get("absent", bool, False), table.get("label", str, None))
    if (slot.role or slot.label) and (slot.absent or slot.repeat != (1, 1)):
        raise table.error("a word with a role or a label must be there exactly once")
    return slot


def _sequence(table: _Table, **common: Any) -> TagSequence:
    table.allow(*_RELATION_KEYS, "sequence", "agree", "unordered")
    items = enumerate(table.get("sequence", list, []), 1)
    slots = tuple(_slot(_Table(item, f"{table.place}: word {number}")) for number, item in items)
    roles = [index for index, slot in enumerate(slots) if slot.role]
    if sorted(str(slots[index].role) for index in roles) != ["base", "collocate"]:
        raise table.error('a sequence needs one word with role = "base" and one with role = "collocate"')
    for index, slot in enumerate(slots):
        if slot.repeat != (1, 1) and not roles[0] < index < roles[1]:
            raise table.error("only words between the base and the collocate can repeat")
        if slot.absent and index not in (0, len(slots) - 1):
            raise table.error("only the first and the last word can be absent")
    if sum(slot.repeat[1] for slot in slots) > MAX_SEQUENCE:
        raise table.error(f"a sequence may span at most {MAX_SEQUENCE} words")
    if prod(slot.repeat[1] - slot.repeat[0] + 1 for slot in slots) > MAX_LAYOUTS:
        raise table.error(f"the repeats combine in more than {MAX_LAYOUTS} ways. Merge some of them into one")
    unordered = table.get("unordered", bool, False)
    if any(slot.label for slot in slots) != common["name"].endswith(FAMILY) or (unordered and "*" in common["name"]):
        raise table.error("labels complete a name that ends in :*, so an ordered relation needs both or neither")
    base = "first" if slots[roles[0]].role == "base" else "second"
    return TagSequence(slots=slots, agree=table.texts("agree"), base=base, unordered=unordered, **common)


def _window(table: _Table, **common: Any) -> Window:
    table.allow(*_RELATION_KEYS, "window", "node", "collocate")
    span = table.table("window")
    span.allow("left", "right")
    left, right = span.get("left", int, 0), span.get("right", int, 0)
    if not (0 <= left <= MAX_WINDOW and 0 <= right <= MAX_WINDOW and left + right):
        raise span.error(f"left and right go from 0 to {MAX_WINDOW} words, and one must be above 0")
    if common["name"].endswith(FAMILY):
        raise table.error("a window has no markers, so its name cannot end in :*")
    node, collocate = _condition(table.table("node")), _condition(table.table("collocate"))
    return Window(left=left, right=right, node=node, collocate=collocate, base="node", **common)
