"""Chooses one reading for each word of an Arabic sentence, by agreement and word order."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from colloc_duck.parsers.arabic_morphology import Reading
from colloc_duck.parsers.arabic_words import BEFORE_VERB, OFTEN_BEFORE_VERB


class Shape(NamedTuple):
    """What a reading's neighbours depend on. Few shapes exist, so each pair of them is scored once."""

    tag: str
    conjunction: bool = False
    preposition: bool = False
    definite: bool = False
    pronoun: bool = False
    feminine: bool = False
    plural: bool = False
    accusative: bool = False
    verb_next: float = 0.0


START = Shape("PUNCT")


def shape_of(reading: Reading) -> Shape:
    stem = reading.stem
    verb_next = 5.0 if stem.lemma in BEFORE_VERB else 2.0 if stem.lemma in OFTEN_BEFORE_VERB or stem.suffix else 0.0
    return Shape(
        stem.tag,
        bool(reading.conjunction),
        bool(reading.particle),
        reading.article or stem.tag == "PROPN",
        bool(stem.suffix),
        stem.feminine,
        stem.plural,
        stem.accusative,
        verb_next if stem.tag in ("PART", "SCONJ", "CCONJ", "PRON") else 0.0,
    )


def best_path(words: Sequence[Sequence[tuple[Shape, float]]]) -> list[int]:
    """Which of its scored shapes each word has in the best sequence (Viterbi 1967)."""
    ends = [(START, 0.0)]
    origins = []
    for options in words:
        steps = [
            max((total + _follows(before, shape) + score, -index) for index, (before, total) in enumerate(ends))
            for shape, score in options
        ]
        origins.append([-index for _, index in steps])
        ends = [(shape, total) for (shape, _), (total, _) in zip(options, steps, strict=True)]
    chosen = max(range(len(ends)), key=lambda index: ends[index][1])
    path = []
    for origin in reversed(origins):
        path.append(chosen)
        chosen = origin[chosen]
    return path[::-1]


@cache
def _follows(before: Shape, word: Shape) -> float:
    """How well a word fits after another, on the scale of the readings' scores."""
    if word.tag in ("VERB", "AUX"):
        return _verb_after(before, word)
    expects_verb = -before.verb_next / 2
    if word.tag == "ADJ":
        return expects_verb + _adjective_after(before, word)
    if word.tag == "ADV":
        return expects_verb + (-2.0 if _governs(before) else 1.5 if before.tag == "VERB" else 0.5)
    if before.tag == "ADJ" and not before.definite and not (word.conjunction or word.preposition):
        return -2.0 if word.tag == "NUM" else -0.5 if word.tag in ("NOUN", "PROPN") else 0.0
    if word.tag == "DET":
        return expects_verb - 0.5
    if before.tag == "DET" and not before.pronoun:
        return 1.5 if word.tag == "NOUN" and not (word.conjunction or word.preposition) else -1.5
    if _governs(before) and (word.conjunction or word.preposition or word.tag in ("PUNCT", "ADP")):
        return -4.0
    return expects_verb


def _governs(word: Shape) -> bool:
    return word.tag == "ADP" and not word.pronoun


def _verb_after(before: Shape, verb: Shape) -> float:
    if _governs(before) or before.tag == "DET":
        return -6.0
    if verb.conjunction:
        return 2.5 if before.tag == "PUNCT" else 0.0
    if before.tag == "PUNCT":
        return 1.0
    if before.tag in ("NOUN", "NUM") and not (before.definite or before.pronoun):
        return -1.5
    return before.verb_next - 0.5


def _adjective_after(before: Shape, adjective: Shape) -> float:
    """An adjective follows its noun, and agrees with it. Plurals of things take the feminine singular."""
    if adjective.preposition:
        return -3.0
    definite = before.definite or before.pronoun
    if adjective.conjunction:
        return 1.5 if before.tag == "ADJ" and definite == adjective.definite else -2.0
    if before.tag not in ("NOUN", "ADJ", "PROPN"):
        return -2.0 if adjective.definite or _governs(before) or before.tag == "NUM" else 0.0
    if definite != adjective.definite:
        return -2.5 if adjective.definite else -0.5 - adjective.accusative
    if adjective.accusative != before.accusative and not before.feminine:
        return -1.0
    agrees = before.feminine or before.plural if adjective.feminine else not before.feminine
    return (2.0 if agrees else 0.5) + adjective.definite
