"""From two words or a phrase, as they are typed, to the pairs that they stand for."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product

import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.lookup.phrase_words import CONTENT, Word, words_of
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.words import Headword, Term, UnknownWord, clean_word, find_headword, find_headwords
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

PHRASAL = "phrasal_verbs"
_MOST_IN_A_TERM = 3


def pairs_joining(session: Session, scope: Scope, typed: Sequence[tuple[str, str | None]]) -> pa.Table:
    """The pairs of one phrase, or of two words with their tags, the commonest first."""
    texts = [clean_word(text) for text, _ in typed]
    phrase = " ".join(texts)
    if " " not in phrase:
        if pairs := _phrasal(session, scope, [phrase.lower()]) or pairs_in(session, scope, phrase):
            return pairs
        raise CollocError(f"A word is missing. Give {phrase!r} a second one, or give a whole expression.")
    try:
        return _of_two(session, scope, *(find_headword(session, scope.corpus, *each) for each in _two(typed)))
    except CollocError as error:
        may_be_cut_otherwise = len(typed) == 1 or isinstance(error, UnknownWord)
        if any(pos for _, pos in typed) or not may_be_cut_otherwise or not (found := pairs_in(session, scope, phrase)):
            raise
        return found


def parts_of(session: Session, corpus: Corpus, words: Sequence[Word]) -> dict[range, Headword]:
    """What each run of a phrase's words stands for: as it is typed, or else in its lemmas."""
    spans = [range(*ends) for ends in combinations(range(len(words) + 1), 2) if ends[1] - ends[0] <= _MOST_IN_A_TERM]
    typed = [clean_word("".join(words[place].text + words[place].gap for place in span)) for span in spans]
    cited = [clean_word("".join(words[place].cited + words[place].gap for place in span)) for span in spans]
    found = {each.typed: each for each in find_headwords(session, corpus, typed + cited)}
    return {
        span: found[text if found[text].terms else lemma] for span, text, lemma in zip(spans, typed, cited, strict=True)
    }


def pairs_in(session: Session, scope: Scope, phrase: str) -> pa.Table | None:
    """The pairs of the two parts of a phrase that have most of its content: make and decision in "make a decision"."""
    parts = parts_of(session, scope.corpus, words := words_of(session, scope.corpus, phrase))
    if len(words) == 2:
        spellings = _joined(parts[range(1)].spellings, parts[range(1, 2)].spellings) + parts[range(2)].spellings
        if len(pairs := _phrasal(session, scope, spellings)):
            return pairs

    def coverage(ends: tuple[range, range]) -> tuple[int, int]:
        content = sum(len(span) for span in ends if parts[span].terms[0].pos in CONTENT)
        return content, ends[1].stop - ends[0].start

    known = [span for span in parts if parts[span].terms]
    splits = [(first, second) for first, second in combinations(known, 2) if first.stop <= second.start]
    for first, second in sorted(splits, key=coverage, reverse=True):
        if len(pairs := _pairs(session, scope, parts[first].terms, parts[second].terms)):
            return pairs
    return None


def _two(typed: Sequence[tuple[str, str | None]]) -> Sequence[tuple[str, str | None]]:
    if len(typed) == 2:
        return typed
    ((phrase, pos),) = typed
    return list(zip(phrase.rsplit(None, 1), [pos, None], strict=True))


def _of_two(session: Session, scope: Scope, first: Headword, second: Headword) -> pa.Table:
    """Rarer readings count if the commonest make no pair. With a relation, a pair's own lemmas find it."""
    words = first, second
    phrasal = _phrasal(session, scope, _joined(first.spellings, second.spellings))
    every = [word.terms + word.others for word in words]
    exact = [[term for term in terms if term.lemma == word.typed] for terms, word in zip(every, words, strict=True)]
    for firsts, seconds in [exact] * (scope.relations is not None) + [[first.terms, second.terms], every]:
        pairs = _pairs(session, scope, firsts, seconds).select(phrasal.column_names)
        if len(pairs) or len(phrasal):
            return pa.concat_tables([phrasal, pairs.cast(phrasal.schema)])
    where = "any relation" if scope.relations is None else "that relation"
    raise CollocError(
        f"{first.typed!r} and {second.typed!r} are not a pair in {where} of corpus {scope.corpus.name!r}."
    )


def _pairs(session: Session, scope: Scope, *ends: list[Term]) -> pa.Table:
    firsts, seconds = ([term.code for term in terms] for terms in ends)
    return session.table("lookup/examples_pairs.sql", firsts=firsts, seconds=seconds, **scope.values)


def _phrasal(session: Session, scope: Scope, lemmas: list[str]) -> pa.Table:
    found = session.table("lookup/examples_phrasal.sql", corpus=scope.corpus, lemmas=lemmas, relation=PHRASAL)
    return found if scope.relations is None else found.slice(0, 0)


def _joined(firsts: Iterable[str], seconds: Iterable[str]) -> list[str]:
    """The ways to write two words as one lemma: take off, anbieten, tornar-se."""
    orders = [order for ends in product(firsts, seconds) for order in (ends, ends[::-1])]
    return sorted({gap.join(order).lower() for order in orders for gap in (" ", "", "-")})
