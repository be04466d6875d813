"""Cuts a typed phrase into words as its corpus does: l' + attention, mast + - + head, 受到 + 影响."""

from dataclasses import dataclass, replace

from colloc_duck.lookup.phrases import may_stand_apart
from colloc_duck.lookup.words import LEMMA, is_arabic
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
_MOST_WORDS = 8
_GAPS = ("…", "...")


@dataclass(frozen=True)
class Word:
    """A word with its commonest reading. One that the corpus lacks counts as a noun, so it is never passed over."""

    text: str
    lemma: str
    tag: str = "NOUN"
    is_multiword: bool = False
    frequency: int = 0
    gap: str = ""

    @property
    def cited(self) -> str:
        """As it would stand in a lemma of several words, such as s'intéresser."""
        return self.lemma if self.tag in CONTENT or self.is_multiword else self.text


def may_be_phrase(text: str, least: int = 2) -> bool:
    """Whether any corpus could have so many words in a text."""
    cuts = sum(may_stand_apart(each, cut) for each in text.split() for cut in range(1, len(each)))
    return cuts + len(text.split()) >= least


def words_of(session: Session, corpus: Corpus, phrase: str) -> list[Word]:
    """A phrase's words. A single word, or a long text, has none."""
    typed = [each.removeprefix(LEMMA) or each for each in phrase.split() if each not in _GAPS]
    if not may_be_phrase(" ".join(typed)) or len(typed) > _MOST_WORDS:
        return []
    values = {"corpus": corpus, "arabic": is_arabic(phrase)}
    spelled = session.value("lookup/query_text.sql", words=typed, **values)
    rows = session.rows("units/unit_words.sql", text=" ".join(spelled), **values)
    known, words = {spelling: Word(*reading) for spelling, *reading in rows}, list[Word]()
    for text, spelling in zip(typed, spelled, strict=True):
        *others, last = _cut(spelling, known) or [Word(text, spelling)]
        words += [*others, replace(last, text=last.text if others else text, gap=" ")]
    return words if 1 < len(words) <= _MOST_WORDS else []


def _cut(text: str, known: dict[str, Word]) -> list[Word] | None:
    """The fewest known words that spell a text, and of those the commonest."""

    def cost(words: list[Word]) -> tuple[float, float]:
        # A multiword token is read as its first word alone, so its parts are better.
        return sum(2.5 if word.is_multiword else 1 for word in words), sum(1 / word.frequency for word in words)

    best: dict[int, list[Word]] = {0: []}
    for end in range(1, len(text) + 1):
        ways = [
            [*before, word]
            for start, before in best.items()
            if (word := known.get(text[start:end]))
            # Arabic writes its article and some prepositions as part of the next word.
            and (may_stand_apart(text, end) or (is_arabic(text) and word.tag not in CONTENT))
        ]
        if ways:
            best[end] = min(ways, key=cost)
    return best.get(len(text))
