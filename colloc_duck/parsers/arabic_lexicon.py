"""Nouns, adjectives, verbs and names, from AlKhalil's lexicon and corpus counts as the package farahidi has them."""

import re
from collections.abc import Iterator
from math import log
from typing import Any, NamedTuple

from colloc_duck.lazy import lazy_imports
from colloc_duck.parsers.arabic_words import ARTICLE, PLAIN_NOUNS, plain
from colloc_duck.parsers.interface import installed_version

with lazy_imports("arabic"):
    from farahidi import Analyzer, lm

# How often each of AlKhalil's kinds of noun is an adjective. The rest hardly ever are.
_ADJECTIVE_SHARE = {
    "صفة مشبهة": 0.7,
    "اسم تفضيل": 0.8,
    "اسم مفعول": 0.55,
    "اسم فاعل": 0.5,
    "مبالغة اسم الفاعل": 0.3,
}
_RELATIONAL_SHARE, _INFLECTING_SHARE, _OTHER_SHARE = 0.9, 0.65, 0.01
_NAMES = {"اسم علم", "معربة"}
_RARE_LEMMA = 3e-8


class Stem(NamedTuple):
    """A word without its proclitics."""

    lemma: str
    tag: str
    suffix: str = ""  # An attached pronoun.
    feminine: bool = False
    plural: bool = False
    accusative: bool = False  # It ends in -an.
    inflected: bool = False  # It is the feminine of its lemma, as خارجية is of خارجي.
    closed: bool = False  # It is a function word.


def lexicon_version() -> str:
    return installed_version("farahidi", Analyzer)


class Lexicon:
    """Scores are natural logarithms of rough probabilities."""

    def __init__(self) -> None:
        self._analyser, model = Analyzer(), lm.LanguageModel()
        self._shares = model.map_lemma
        self._plain_shares = {_lemma(lemma): share for lemma, share in sorted(self._shares.items(), key=_second)}
        self._attested: dict[str, dict[str, float]] = {}
        for key, chance in model.emission.items():
            word, _, lemma = key.partition(":")
            lemmas = self._attested.setdefault(word, {})
            lemmas[_lemma(lemma)] = lemmas.get(_lemma(lemma), 0) + chance
        lm.load_lm.cache_clear()  # Most of it is lemma bigrams, which are not used.

    def attested(self, word: str) -> dict[str, float]:
        """The lemmas that a written word has in AlKhalil's corpus, with their shares."""
        return self._attested.get(word, {})

    def stems(self, text: str) -> Iterator[tuple[Stem, float]]:
        """The readings of a word that has no proclitics. One may come several times."""
        analyses = [each for each in self._analyser.analyze(text) if not each.proclitics and each.pos != "حرف"]
        kinds: dict[str, set[str]] = {}
        for analysis in analyses:
            kinds.setdefault(analysis.lemma, set()).add(analysis.type)
        for analysis in analyses:
            suffix = plain("".join(clitic.form for clitic in analysis.enclitics))
            if not text.endswith(suffix) or text == suffix:
                continue
            lemma, score = _lemma(analysis.lemma), log(max(self._shares.get(analysis.lemma, 0), _RARE_LEMMA))
            if analysis.pos == "فعل":
                yield Stem(lemma, "AUX" if lemma == "كان" else "VERB", suffix), score + _verb_form(analysis)
            elif kinds[analysis.lemma] <= _NAMES and not (suffix or self._is_common(analysis.lemma)):
                yield Stem(text, "PROPN"), score
            elif analysis.type not in _NAMES or kinds[analysis.lemma] <= _NAMES:
                accusative = text.endswith("ا") and text[:-1] == lemma
                feminine = analysis.gender == "مؤنث" or text.endswith("ة")
                noun = Stem(lemma, "NOUN", suffix, feminine, analysis.number == "جمع", accusative)
                yield from _nominal(
                    text, noun, score, self._adjective_share(analysis.lemma, noun, kinds[analysis.lemma])
                )
        yield from self._listed(text)

    def _listed(self, text: str) -> Iterator[tuple[Stem, float]]:
        """The corpus has lemmas that the analyser does not know, and their regular plurals."""
        plurals = [text[:-2] + "ة", text[:-2]] if text.endswith("ات") else []
        for lemma in (text, *plurals):
            if lemma in self._plain_shares and lemma in self.attested(ARTICLE + text):
                feminine = text.endswith(("ة", "ات"))
                yield Stem(lemma, "NOUN", "", feminine, lemma != text), log(self._plain_shares[lemma]) - 4

    def _is_common(self, vowelled: str) -> bool:
        """AlKhalil files many loanwords as names. Names do not come both with and without the article."""
        lemma = _lemma(vowelled)
        return vowelled.endswith("يّ") or (lemma in self.attested(lemma) and lemma in self.attested(ARTICLE + lemma))

    def _adjective_share(self, vowelled: str, noun: Stem, kinds: set[str]) -> float:
        if noun.lemma.endswith("ة") or (noun.lemma in PLAIN_NOUNS and not noun.feminine):
            return _OTHER_SHARE
        if vowelled.endswith("يّ"):
            return _RELATIONAL_SHARE
        share = max(_ADJECTIVE_SHARE.get(kind, _OTHER_SHARE) for kind in kinds)
        if noun.lemma in self.attested(f"{ARTICLE}{noun.lemma}ة"):
            return _INFLECTING_SHARE if share > _OTHER_SHARE or re.fullmatch("..ي.", noun.lemma) else 0.25
        return share if share > 0.7 else max(share / 2, _OTHER_SHARE)


def _second(item: tuple[str, float]) -> float:
    return item[1]


def _lemma(vowelled: str) -> str:
    """A final -in stands for the ي of قاضي."""
    return plain(re.sub("\u064d$", "ي", vowelled))


def _nominal(text: str, noun: Stem, score: float, adjective_share: float) -> Iterator[tuple[Stem, float]]:
    ending = text.removesuffix(noun.suffix).removeprefix(noun.lemma)
    inflected = ending in ("ة", "ت") or (ending == "ات" and adjective_share > 0.5)
    yield noun._replace(inflected=inflected), score + log(1 - adjective_share)
    if not noun.suffix:
        yield noun._replace(tag="ADJ"), score + log(adjective_share) - 1.0 * noun.plural
    if noun.accusative and adjective_share > _OTHER_SHARE:
        yield Stem(text, "ADV"), score + log(adjective_share) - (1.0 if noun.lemma.endswith("ي") else 2.0)


def _verb_form(analysis: Any) -> float:
    """Written prose is mostly in the third person and the active voice."""
    rare = analysis.tense == "أمر" or analysis.emphatic or analysis.person == "مخاطب"
    return -1.0 - 5.0 * bool(rare) - 1.5 * (analysis.person == "متكلم") - 1.0 * (analysis.voice == "مجهول")
