"""Reads grammars from TOML, and says what is wrong with them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from importlib.resources import files
from math import prod
from pathlib import Path
from typing import Any

from colloc_duck.errors import CollocError, unknown
from colloc_duck.grammars.language import as_toml, language, read_language
from colloc_duck.grammars.model import FAMILY, Arc, Condition, Features, Grammar, Relation, Slot, TagSequence, Window
from colloc_duck.grammars.settings import Settings
from colloc_duck.text_files import read_text
from colloc_duck.ud import UPOS
from colloc_duck.voice import option

MAX_WINDOW = 50
MAX_SEQUENCE = 20
MAX_LAYOUTS = 64
MAX_BITS = 63  # Relations and distinct word conditions each get a bit of a bigint.
MAX_BYTES = 4 << 20

_WINDOW_NAME = re.compile(r"window:(?:([0-9]+):)?([0-9]+)")
_CONDITION_KEYS = ("upos", "not_upos", "xpos", "lemma", "not_lemma", "lemma_regex", "feats", "not_feats")
_RELATION_KEYS = ("description", "base_heading", "collocate_heading")
_ARC_LABELS = ("deprel", "not_deprel", "through", "marker_deprel", "not_child_deprel")
_ARC_KEYS = (*_ARC_LABELS, "head", "dependent", "child", "not_child", "base", "preposition", "label", "distinct")
# A stored definition says whether it was built in, and ends with the rules of its language.
_BUILT_IN = "# Built in\n"
_LANGUAGE = "\n# From the corpus's language\n[language]\n"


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
        definition = (files("colloc_duck.grammars") / f"{name}.toml").read_text("utf-8")
        return parse_grammar(name, _BUILT_IN * ("\nlanguages = true" in definition) + definition)
    path = Path(name).expanduser()
    if not path.is_file():
        raise unknown("grammar or file", name, shipped())
    if path.stat().st_size > MAX_BYTES:
        raise CollocError(f"{path}: a grammar may be at most {MAX_BYTES >> 20} MB. Check that this is the right file.")
    definition = unicodedata.normalize("NFC", read_text(path)).removeprefix(_BUILT_IN)
    grammar = parse_grammar(path.stem, definition, str(path))
    for rewrite in (*grammar.language.lemma_marks, *grammar.language.reflexive) if grammar.language else ():
        Settings({"find": rewrite.find}, f"{path}: language").pattern("find")
    return grammar


def load_grammars(names: Sequence[str | Path]) -> list[Grammar]:
    """Grammars that can be counted in one corpus."""
    grammars = [load_grammar(name) for name in dict.fromkeys(names)]
    _refuse_clashes(grammars)
    return grammars


def in_language(grammar: Grammar, code: str | None, *, anew: bool = False) -> Grammar:
    """A grammar whose definition has a language's rules, if it takes any. It keeps those that it has, unless `anew`."""
    own, had_rules, _ = grammar.definition.partition(_LANGUAGE)
    if not grammar.language or (had_rules and not anew) or "language" in tomllib.loads(own):
        return grammar
    return parse_grammar(grammar.name, own + _LANGUAGE + as_toml(code))


def newest(grammar: Grammar, code: str | None) -> Grammar:
    """Today's version of a stored grammar that was built in, with today's rules for its language."""
    if grammar.name in shipped() or _WINDOW_NAME.fullmatch(grammar.name.lower()):
        present = load_grammar(grammar.name)
        # Definitions of format 1 do not say that they were built in.
        first = load_grammar("ud-basic") if grammar.name == "ud" else replace(present, language=None)
        if grammar.definition.startswith(_BUILT_IN) or grammar.rules == first.rules:
            grammar = present
    return in_language(grammar, code, anew=True)


@lru_cache(maxsize=32)
def parse_grammar(name: str, definition: str, place: str = "") -> Grammar:
    """A grammar from its TOML text. Errors start with `place`."""
    place = place or name
    try:
        top = Settings(tomllib.loads(definition), place)
    except tomllib.TOMLDecodeError as error:
        raise CollocError(f"{place}: this is not valid TOML: {error}.") from None
    switches = ("lowercase", "arabic_spelling", "particles", "reflexives", "conjuncts", "relatives")
    top.allow("description", *switches, "languages", "language", "relations")
    rules = None
    if "language" in top.values:
        rules = read_language(top.values["language"], f"{place}: language")
    elif top.get("languages", bool, False):
        rules = language(None)
    top.lists = rules.lists if rules else None
    tables = top.get("relations", dict, {})
    if not tables:
        raise top.error("the grammar has no relations. Add a table such as [relations.obj]")
    headings = rules.headings if rules else {}
    relations = tuple(
        _relation(key, top.inner(table, f"relation {key}"), headings.get(key, ())) for key, table in tables.items()
    )
    settings = {switch: top.get(switch, bool, False) for switch in switches}
    grammar = Grammar(name, definition, relations, top.get("description", str, ""), rules, **settings)
    if not rules and (grammar.reflexives or grammar.relatives):
        raise top.error("reflexives and relatives depend on the language. Add languages = true")
    if max(sum(len(relation.ways) for relation in relations), len(grammar.bits)) > MAX_BITS:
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


def _condition(table: Settings, *other_keys: str) -> Condition:
    table.allow(*_CONDITION_KEYS, *other_keys)
    for tag in table.texts("upos") + table.texts("not_upos"):
        if tag.upper() not in UPOS:
            raise unknown("UD tag", tag, UPOS, table.place)
    xpos, lemma_regex = table.pattern("xpos"), table.pattern("lemma_regex")
    upos, not_upos = (tuple(tag.upper() for tag in table.texts(key)) for key in ("upos", "not_upos"))
    lemmas, features = (table.texts("lemma"), table.texts("not_lemma")), partial(_features, table)
    return Condition(upos, not_upos, xpos, *lemmas, features("feats"), lemma_regex, features("not_feats"))


def _features(table: Settings, key: str) -> Features:
    features = []
    for feature in (each for text in table.texts(key) for each in text.split("|")):
        name, _, values = feature.partition("=")
        if not (name.strip() and values.strip()):
            raise table.error(f'{feature!r} is not a feature with a value. Write it like {key} = "Case=Gen,Acc"')
        features.append((name.strip(), table.expanded(values.split(","))))
    return tuple(features)


def _relation(name: str, table: Settings, headings: Sequence[str]) -> Relation:
    kinds = {"deprel": _arc, "sequence": _sequence, "window": _window}
    given = [key for key in kinds if key in table.values]
    if not given:
        table.allow(*kinds, *_RELATION_KEYS, "head", "dependent", "base", "node", "collocate")
    if len(given) != 1:
        raise table.error("a relation needs exactly one of deprel, sequence and window")
    texts = {key: table.get(key, str, "") for key in _RELATION_KEYS}
    return kinds[given[0]](table, name=name, **texts | dict(zip(_RELATION_KEYS[1:], headings, strict=False)))


def _arc(table: Settings, **common: Any) -> Arc:
    table.allow(*_RELATION_KEYS, *_ARC_KEYS, "unordered", "also")
    others = [table.inner(each, f"also {number}") for number, each in enumerate(table.get("also", list, []), 1)]
    for other in others:
        other.allow(*_ARC_KEYS)
        other.values = table.values | other.values
    return replace(_way(table, **common), also=tuple(_way(other, **common) for other in others))


def _way(table: Settings, **common: Any) -> Arc:
    unordered, is_family = table.get("unordered", bool, False), common["name"].endswith(FAMILY)
    label = table.get("label", str, None)
    preposition = table.get("preposition", bool, True if is_family and not label else None)
    if is_family and (unordered or not (preposition or label)):
        raise table.error("a name that ends in :* stands for prepositions, so the pair must have one and be ordered")
    if label and not is_family:
        raise table.error("a label completes a name that ends in :*")
    common |= {key: _condition(table.table(key)) for key in ("child", "not_child") if table.values.get(key)}
    common |= {key: table.labels(key) for key in _ARC_LABELS if key in table.values}
    return Arc(
        head=_condition(table.table("head")),
        dependent=_condition(table.table("dependent")),
        base=table.choice("base", ("head", "dependent"), "head" if unordered else None),
        preposition=preposition,
        label=label,
        distinct=table.get("distinct", bool, False),
        unordered=unordered,
        **common,
    )


def _slot(table: Settings) -> Slot:
    condition = _condition(table, "role", "repeat", "absent", "label")
    repeat = table.get("repeat", list, [1, 1])
    if len(repeat) != 2 or not all(type(count) is int for count in repeat) or not 0 <= repeat[0] <= repeat[1]:
        raise table.error("repeat must be the least and the most words, such as [0, 2]")
    role = table.choice("role", ("base", "collocate")) if "role" in table.values else None
    slot = Slot(condition, role, tuple(repeat), table.get("absent", bool, False), table.get("label", str, None))
    if (slot.role or slot.label) and (slot.absent or slot.repeat != (1, 1)):
        raise table.error("a word with a role or a label must be there exactly once")
    return slot


def _sequence(table: Settings, **common: Any) -> TagSequence:
    table.allow(*_RELATION_KEYS, "sequence", "agree", "unordered")
    items = enumerate(table.get("sequence", list, []), 1)
    slots = tuple(_slot(table.inner(item, f"word {number}")) for number, item in items)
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


def _window(table: Settings, **common: Any) -> Window:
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
