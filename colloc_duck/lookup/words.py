"""From a word as it is typed to the lemmas and terms of a corpus."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from colloc_duck.ingest.tables import read_words

MAX_WORD = 500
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
    """What a `typed` word stands for, the commonest term first. `others` are less direct readings of it."""

    typed: str
    terms: list[Term]
    others: list[Term]

    @property
    def notices(self) -> list[str]:
        found, others = (list(dict.fromkeys(term.lemma for term in each)) for each in (self.terms, self.others))
        notices = [f"Showing {', '.join(map(repr, found))} for {self.typed!r}."] * (found != [self.typed])
        return notices + [f"See also {', '.join(map(repr, others))}."] * bool(others)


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
    word = clean_word(word)
    if not (found := _readings(session, corpus, [word]).get(word)):
        if find_lemmas(session, corpus, word):
            raise UnknownWord(f"{word!r} occurs in corpus {corpus.name!r}, but in none of its relations.", [])
        raise UnknownWord(f"{word!r} does not occur in corpus {corpus.name!r}.", suggestions(session, corpus, word))
    if not (tagged := [each for each in found if not pos or each.term.pos.lower() == pos.lower()]):
        tags = ", ".join(dict.fromkeys(each.term.pos for each in found))
        raise UnknownWord(f"{word!r} has no pairs as {pos} in corpus {corpus.name!r}, only as {tags}.", [])
    return _nearest(word, tagged)


def find_headwords(session: Session, corpus: Corpus, words: Sequence[str]) -> list[Headword]:
    """The same for many words at once, in their order. An unknown word has no terms."""
    words = list(dict.fromkeys(map(clean_word, words)))
    found = _readings(session, corpus, words)
    return [_nearest(word, found.get(word, [])) for word in words]


class _Reading(NamedTuple):
    distance: int
    term: Term


def _nearest(word: str, readings: list[_Reading]) -> Headword:
    nearest = min((each.distance for each in readings), default=0)
    terms = [term for distance, term in readings if distance == nearest]
    lemmas = {term.lemma for term in terms}
    return Headword(word, terms, [term for _, term in readings if term.lemma not in lemmas])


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
    used = dict(session.rows("lookup/words_use.sql", corpus=corpus, terms={row[1] for row in rows})) if rows else {}
    found: dict[str, list[_Reading]] = {}
    for word, code, lemma, pos, distance in sorted(rows, key=lambda row: (-used.get(row[1], 0), row[2], row[3])):
        if code in used:
            found.setdefault(word, []).append(_Reading(distance, Term(code, lemma, pos, used[code])))
    return found
