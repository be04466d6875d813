"""From a word as it is typed to the lemmas and terms of a corpus."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from colloc_duck.corpus.filtering import require_pairs
from colloc_duck.errors import CollocError, counted
from colloc_duck.lazy import lazy_imports
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from colloc_duck.ingest.tables import read_words

MAX_WORD = 500
LEMMA = "lemma:"  # Before a word, it asks for that lemma, though the word is more often a form of another.
NOMINAL = {"NOUN", "PROPN"}
_ARABIC = re.compile("[\u0600-\u06ff]")


@dataclass(frozen=True)
class Term:
    """A lemma with its part of speech, and the number of its `occurrences` in any relation."""

    code: int
    lemma: str
    pos: str
    occurrences: int


@dataclass(frozen=True)
class Headword:
    """The commonest reading of a `typed` word, as its terms. `others` are those of rarer readings.

    `unshown` are the terms that only a part of speech has kept out.
    """

    typed: str
    terms: list[Term]
    others: list[Term]
    unshown: list[Term]

    @property
    def spellings(self) -> list[str]:
        return [self.typed, *(term.lemma for term in self.terms)]

    @property
    def notices(self) -> list[str]:
        found, others = (list(dict.fromkeys(term.lemma for term in each)) for each in (self.terms, self.others))
        notices = [f"Showing {', '.join(map(repr, found))} for {self.typed!r}."] * (found[0] != self.typed)
        notices += [f"See also {', '.join(map(repr, others))}."] * bool(others)
        notices += [f"For the lemma {self.typed!r} itself, type {LEMMA + self.typed!r}."] * (self.typed in others)
        return notices + self.other_tag

    @property
    def other_tag(self) -> list[str]:
        """The notice that a noun is also tagged as a name, or a name as a noun, and that this part is left out."""
        return [
            f"{term.lemma!r} is also tagged {term.pos}, in {counted(term.occurrences, 'occurrence')} "
            f"that {option('pos')} leaves out."
            for term in self.unshown
            if {term.pos, self.terms[0].pos} == NOMINAL
        ]


class UnknownWord(CollocError):
    """A word that the corpus lacks, or has in no relation."""

    def __init__(self, message: str, suggestions: list[str]) -> None:
        self.cause, self.suggestions = message, suggestions
        super().__init__(message + f" Did you mean {', '.join(map(repr, suggestions))}?" * bool(suggestions))


def clean_word(word: str) -> str:
    """A typed word as corpora store it."""
    word = unicodedata.normalize("NFC", word).strip()
    if not word:
        raise CollocError("A word is missing. Give each one.")
    if len(word) > MAX_WORD or any(unicodedata.category(character) == "Cs" for character in word):
        raise CollocError(f"Give a word of 1 to {MAX_WORD} characters, in UTF-8.")
    return word


def read_headwords(given: list[str], path: str | os.PathLike[str] | None, encoding: str | None) -> list[str]:
    """Some headwords, and then those in a file."""
    if path is None:
        return given
    if not (words := read_words(os.fspath(path), encoding=encoding or "utf-8")):
        raise CollocError(f"{path} has no headwords. Write one a line.")
    return given + words


def is_arabic(text: str) -> bool:
    return bool(_ARABIC.search(text))


def find_lemmas(session: Session, corpus: Corpus, word: str) -> list[str]:
    """The lemmas in `words` that a word stands for: itself, else in another case or spelling, else as a form."""
    word = clean_word(word)
    rows = session.rows("lookup/words_lemmas.sql", corpus=corpus, word=word, arabic=is_arabic(word))
    return [lemma for (lemma,) in rows]


def suggestions(session: Session, corpus: Corpus, word: str) -> list[str]:
    """Up to five lemmas spelled much like a word."""
    rows = session.rows("lookup/words_near.sql", corpus=corpus, word=word, arabic=is_arabic(word))
    return [lemma for (lemma,) in rows]


def completions(session: Session, corpus: Corpus, start: str) -> list[tuple[str, str, int]]:
    """The commonest lemmas that start so, with their part of speech and occurrences in relations."""
    start = clean_word(start)
    return session.rows("lookup/words_starting.sql", corpus=corpus, word=start, arabic=is_arabic(start))


def find_headword(session: Session, corpus: Corpus, word: str, pos: str | None = None) -> Headword:
    """The terms that a word stands for, among those that have pairs. Raises UnknownWord if there are none."""
    word, is_lemma = _parsed(word)
    if not (found := _readings(session, corpus, [word]).get(word)):
        if find_lemmas(session, corpus, word):
            raise UnknownWord(f"{word!r} occurs in corpus {corpus.name!r}, but in none of its relations.", [])
        absence = "is neither a word nor a lemma of" if " " in word else "does not occur in"
        raise UnknownWord(f"{word!r} {absence} corpus {corpus.name!r}.", suggestions(session, corpus, word))
    if not (headword := _commonest(word, is_lemma, found, pos)).terms:
        tags = ", ".join(dict.fromkeys(each.term.pos for each in found))
        raise UnknownWord(f"{word!r} has no pairs as {pos} in corpus {corpus.name!r}, only as {tags}.", [])
    return headword


def find_headwords(session: Session, corpus: Corpus, words: Sequence[str]) -> list[Headword]:
    """The same for many words at once, in their order. An unknown word has no terms."""
    parsed = list(dict.fromkeys(map(_parsed, words)))
    found = _readings(session, corpus, [word for word, _ in parsed])
    return [_commonest(word, is_lemma, found.get(word, [])) for word, is_lemma in parsed]


def _parsed(typed: str) -> tuple[str, bool]:
    return clean_word(typed.strip().removeprefix(LEMMA)), typed.strip().startswith(LEMMA)


class _Reading(NamedTuple):
    term: Term
    spelling: str
    is_as_typed: bool
    tokens: int


def _commonest(word: str, is_lemma: bool, readings: list[_Reading], pos: str | None = None) -> Headword:
    tagged = [each for each in readings if not pos or each.term.pos.lower() == pos.lower()]
    weights: Counter[str] = Counter()
    for each in tagged:
        weights[each.spelling] += each.tokens
    best = max(
        tagged, key=lambda each: (is_lemma and each.is_as_typed, weights[each.spelling], each.is_as_typed), default=None
    )
    own = [each for each in readings if best and each.spelling == best.spelling]
    # Of Turkey and turkey, the one that was typed comes first unless it is far rarer.
    own.sort(key=lambda each: -each.term.occurrences * (5 if each.term.lemma == word else 1))
    terms, unshown = ([each.term for each in own if (each in tagged) == is_shown] for is_shown in (True, False))
    return Headword(word, terms, [each.term for each in tagged if each not in own], unshown)


def _readings(session: Session, corpus: Corpus, words: list[str]) -> dict[str, list[_Reading]]:
    """An exact search comes first, since it is far quicker and usually enough."""
    found = _search(session, corpus, words, exact=True)
    found |= _search(session, corpus, [word for word in words if word not in found], exact=False)
    # The Arabic article may be a token of its own.
    bare = {word[2:]: word for word in words if word not in found and word.startswith("ال") and len(word) > 3}
    found |= {bare[key]: each for key, each in _search(session, corpus, list(bare), exact=False).items()}
    # "gave up" is a form of "give up".
    phrases = {word: word.split(None, 1) for word in words if word not in found and " " in word}
    verbs = _search(session, corpus, [verb for verb, _ in phrases.values()], exact=False)
    joined = {
        f"{each.term.lemma} {particle}": word
        for word, (verb, particle) in phrases.items()
        for each in verbs.get(verb, [])
    }
    return found | {joined[key]: each for key, each in _search(session, corpus, list(joined), exact=True).items()}


def _search(session: Session, corpus: Corpus, words: list[str], exact: bool) -> dict[str, list[_Reading]]:
    """The terms with pairs that each word may stand for, the commonest first."""
    if not words:
        return {}
    arabic = any(map(is_arabic, words))
    rows = session.rows("lookup/words_terms.sql", corpus=corpus, words=words, arabic=arabic, exact=exact)
    require_pairs(session, corpus, {row[1] for row in rows})
    used = dict(session.rows("lookup/words_use.sql", corpus=corpus, terms={row[1] for row in rows})) if rows else {}
    found: dict[str, list[_Reading]] = {}
    for word, code, lemma, pos, spelling, is_as_typed, tokens in sorted(
        rows, key=lambda row: (-used.get(row[1], 0), row[2], row[3])
    ):
        if code in used:
            term = Term(code, lemma, pos, used[code])
            found.setdefault(word, []).append(
                _Reading(term, spelling, is_as_typed, used[code] if tokens is None else tokens)
            )
    return found
