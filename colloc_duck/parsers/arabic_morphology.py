"""Every way to read a written Arabic word: its clitics, its stem's lemma and tag, and how likely that is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from math import log
from typing import NamedTuple

from colloc_duck.parsers.arabic_lexicon import Lexicon, Stem
from colloc_duck.parsers.arabic_words import ARTICLE, FUSED, PRONOUN_SUFFIXES, function_words

CACHED_WORDS = 300_000
LONGEST_STEM = 16

# Scores are natural logarithms of rough probabilities.
_FUNCTION_WORD, _COMMON_WORD, _UNKNOWN_WORD = -3.0, -12.0, -17.0
_RESPELLED, _UNATTESTED = -2.5, 0.01
_CLITICS = {"": 0.0, "و": -1.5, "ف": -4.5, "ب": -2.0, "ل": -2.0, "ك": -5.0, "س": -2.0}
_SUFFIXES = {"": 0.0, "ه": -2.0, "ها": -2.0, "هم": -2.0, "نا": -3.5, "ي": -7.0, "ك": -6.0}
_RARE_SUFFIX = -4.0
_BEAM, _MOST_READINGS = 8.0, 6


class Reading(NamedTuple):
    """`particle` is an attached preposition, or the future's س. `length` counts the letters after the article."""

    conjunction: str
    particle: str
    article: bool
    length: int
    stem: Stem
    score: float


class _Split(NamedTuple):
    conjunction: str
    particle: str
    article: bool
    rest: str


class Morphology:
    """Splits off proclitics first, so that the slow lexicon is asked about each stem only once."""

    def __init__(self) -> None:
        self._lexicon = Lexicon()
        self._function_words = function_words()
        self._stems = lru_cache(CACHED_WORDS)(self._find_stems)

    def readings(self, word: str) -> list[Reading]:
        """The likely readings of a word without vowel marks, best first. There is always one."""
        attested = self._lexicon.attested(word)
        definite = [split for split in _splits(word) if split.article]
        found = list(self._known(definite, attested, respell=False))
        # Asking the lexicon is the slow step, and a likely word after the article settles the matter.
        if not _has_likely([reading for reading in found if not reading.stem.closed]):
            found += self._known([split for split in _splits(word) if not split.article], attested, respell=False)
        if not _has_likely(found) or (word.endswith("ه") and not definite):
            found += self._known(_splits(word), attested, respell=True)
        found += [_weighed(reading, attested) for reading in _guessed(word)]
        found.sort(key=lambda reading: -reading.score)
        likely = [reading for reading in found[:_MOST_READINGS] if reading.score > found[0].score - _BEAM]
        return likely or [Reading("", "", False, len(word), Stem(word, "X"), 0.0)]

    def _known(self, splits: Iterable[_Split], attested: dict[str, float], respell: bool) -> Iterator[Reading]:
        for conjunction, particle, article, rest in splits:
            cost = _CLITICS[conjunction] + _CLITICS[particle] - 1.0 * article + _RESPELLED * respell
            for spelling in _respellings(rest) if respell else [rest]:
                for stem, score in self._stems(spelling).items():
                    if _fits(particle, article, stem):
                        yield _weighed(Reading(conjunction, particle, article, len(rest), stem, score + cost), attested)

    def _find_stems(self, text: str) -> dict[Stem, float]:
        stems = dict(self._closed_class(text))
        if 1 < len(text) <= LONGEST_STEM:
            closed = {stem.lemma for stem in stems}
            for stem, score in (*self._lexicon.stems(text), *self._possessed(text)):
                # The counts of a function word's lemma say nothing about its use as a noun or verb.
                score = min(score, _COMMON_WORD + 1) if stem.lemma in closed else score
                score += _SUFFIXES.get(stem.suffix, _RARE_SUFFIX)
                stems[stem] = max(score, stems.get(stem, score))
        return stems

    def _possessed(self, text: str) -> Iterator[tuple[Stem, float]]:
        """A noun before a pronoun, which turns its ة into ت and seats its hamza. The lexicon misses many."""
        if found := re.fullmatch("(..+)([تئؤ])(ها?|هما?)", text):
            for stem, score in self._stems(found[1] + ("ة" if found[2] == "ت" else "ء")).items():
                if stem.tag == "NOUN":
                    yield stem._replace(suffix=found[3]), score

    def _closed_class(self, text: str) -> Iterator[tuple[Stem, float]]:
        if text in FUSED:
            yield Stem(FUSED[text], "ADP", text[1:], closed=True), _FUNCTION_WORD
        for suffix in ("", *PRONOUN_SUFFIXES):
            if text.endswith(suffix):
                for lemma, tag, takes_pronoun in self._function_words.get(text.removesuffix(suffix), []):
                    if takes_pronoun or not suffix:
                        stem = Stem(
                            lemma, tag, suffix, feminine=tag == "ADJ" and text.endswith(("ة", "ى")), closed=True
                        )
                        yield stem, _FUNCTION_WORD + _SUFFIXES.get(suffix, _RARE_SUFFIX) * 0.7


def _has_likely(readings: list[Reading]) -> bool:
    return any(reading.score > _COMMON_WORD for reading in readings)


def _weighed(reading: Reading, attested: dict[str, float]) -> Reading:
    """Favours the lemmas that the written word is known to have, and gives a feminine noun a feminine lemma."""
    stem, score = reading.stem, reading.score
    if attested and not stem.closed:
        lemma = stem.lemma.removesuffix("ا") if stem.tag == "ADV" else stem.lemma
        score += log(attested.get(lemma, 0) + _UNATTESTED) + 1
    if stem.tag == "NOUN" and stem.inflected:
        stem = stem._replace(lemma=stem.lemma + "ة")
    return reading._replace(stem=stem, score=score)


def _splits(word: str) -> Iterator[_Split]:
    """Each conjunction, particle and article that the word may begin with, and the rest."""
    for conjunction in ("", "و", "ف"):
        for particle in ("", "ب", "ل", "ك", "س"):
            rest = word.removeprefix(conjunction + particle)
            if not rest or not word.startswith(conjunction + particle):
                continue
            yield _Split(conjunction, particle, False, rest)
            # After ل the article loses its alef, and before another ل it is not written at all.
            written = "ل" if particle == "ل" else ARTICLE
            if rest.startswith(written) and len(rest) > len(written) + 1:
                yield _Split(conjunction, particle, True, rest.removeprefix(written))
                if particle == "ل":
                    yield _Split(conjunction, particle, True, rest)


def _fits(particle: str, article: bool, stem: Stem) -> bool:
    if article:
        return stem.tag in ("NOUN", "ADJ", "PROPN", "NUM") and not (stem.suffix or stem.accusative or particle == "س")
    if stem.tag in ("VERB", "AUX"):
        return particle in ("", "ل", "س")
    return not particle or (particle != "س" and not stem.accusative and stem.tag not in ("ADP", "ADV", "CCONJ", "PART"))


def _respellings(text: str) -> Iterator[str]:
    """What the text may stand for: writers drop or swap a hamza, and leave the dots off ة and ي."""
    if len(text) < 3:
        return
    openings = {"ا": "اأإآ", "أ": "أاإ", "إ": "إاأ"}.get(text[0], text[0])
    endings = {"ه": "هة", "ى": "ىي"}.get(text[-1], text[-1])
    middles = {text[1:-1], text[1:-1].replace("ا", "أ", 1)}
    yield from sorted({"".join(parts) for parts in product(openings, middles, endings)} - {text})


def _guessed(word: str) -> Iterator[Reading]:
    """A word that the lexicon lacks is a name, unless it has the ending of an adjective or a noun."""
    for conjunction, particle, article, rest in _splits(word):
        if particle == "س" or len(rest) < 2 + bool(conjunction or particle or article):
            continue
        stem = Stem(rest, "PROPN")
        if found := re.fullmatch("(...+ي)([ةه]|ين|ون|)" if article else "(...+ي)(ة)", rest):
            stem = Stem(found[1], "ADJ", feminine=found[2] in ("ة", "ه"))
        elif rest.endswith(("ات", "ة")):
            stem = Stem(rest, "NOUN", feminine=True)
        # Few unknown words merely begin like the article.
        score = _UNKNOWN_WORD + _CLITICS[conjunction] + _CLITICS[particle] + 4 * article - 3 * (len(rest) == 2)
        yield Reading(conjunction, particle, article, len(rest), stem, score)
