"""Finds the hits of a word, a phrase or a CQL query, for concordances, windows and breakdowns."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from colloc_duck.corpus.metadata import checked_pattern
from colloc_duck.errors import CollocError
from colloc_duck.lookup.cql import ANY, MAX_QUERY, Constraint, Layout, Test, is_cql, joined, parse, pointing, tests_in
from colloc_duck.lookup.words import is_arabic, suggestions
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

MAX_CONDITIONS = 62  # Each gets a bit of a bigint.
_MAX_JOINED = 3  # words after the first in a multiword token
_PIECES = re.compile(r"[\w\u0300-\u036f\u0610-\u065f\u0670]+(?:['’]\w+)*|\S")


@dataclass(frozen=True)
class Hits:
    """What is in the temporary view `hits`, whose rows have a `sentence` and the positions `first` and `last`.

    `total` is None until something has had to count them.
    """

    total: int | None
    single_tokens: bool
    notices: list[str]

    def count(self, session: Session) -> int:
        return session.value("select count(*) from hits") if self.total is None else self.total


@dataclass(frozen=True)
class Anchored:
    """A layout, seen from its rarest token: the numbers of the conditions that must hold at each distance from it."""

    anchor: int
    before: int
    after: int
    distances: dict[int, list[int]]


def find_hits(session: Session, corpus: Corpus, query: str) -> Hits:
    """Define the view `hits`. No hit crosses the end of a sentence."""
    query = _cleaned(query)
    cql = is_cql(query)
    layouts = _checked(session, query) if cql else _phrase(session, corpus, query)
    conditions = list(dict.fromkeys(each for layout in layouts for _, each in _to_check(layout)))
    if len(conditions) > MAX_CONDITIONS:
        raise CollocError(f'A query may have {MAX_CONDITIONS} different tokens. Join some, as in [lemma="a|b|c"].')
    tests = list(dict.fromkeys(test for each in conditions for test in tests_in(each)))
    on_links = [any(test.attribute == "deprel" for test in tests_in(each)) for each in conditions]
    values = {"corpus": corpus, "conditions": conditions, "tests": tests, "on_links": on_links}
    session.run("lookup/query_links.sql", **values)
    session.run("lookup/query_words.sql", arabic=is_arabic(query), **values)
    bounds = session.rows("lookup/query_bounds.sql", **values)[0]
    anchored = [_anchored(layout, conditions, bounds) for layout in layouts]
    possible = [each for each in anchored if bounds[each.anchor]]
    single_tokens = not any(each.distances for each in possible)
    for step in ("anchors", "hits"):
        session.run(f"lookup/{step}.sql", layouts=possible, single_tokens=single_tokens, longest=not cql, **values)
    if not possible:
        absent = [each for each, bound in zip(conditions, bounds, strict=True) if not bound]
        return Hits(0, True, [_why_absent(session, corpus, absent[0], cql)])
    known = single_tokens and len(possible) == 1 and not any(on_links)
    return Hits(bounds[possible[0].anchor] if known else None, single_tokens, [])


def _cleaned(query: str) -> str:
    query = unicodedata.normalize("NFC", query).strip()
    if not query or len(query) > MAX_QUERY or any(unicodedata.category(character) == "Cs" for character in query):
        raise CollocError(f"Give a query of 1 to {MAX_QUERY:,} characters, in UTF-8.")
    return query


def _checked(session: Session, query: str) -> list[Layout]:
    layouts = parse(query)
    for test in dict.fromkeys(test for layout in layouts for each in layout for test in tests_in(each)):
        if "l" not in test.flags:
            try:
                checked_pattern(session, test.pattern, f"Query, character {test.place + 1}")
            except CollocError as error:
                raise CollocError(f"{error}{pointing(query, test.place)}") from None
    return layouts


def _phrase(session: Session, corpus: Corpus, text: str) -> list[Layout]:
    """Each word is a form or a lemma in any case, or a multiword token. Failing that, its punctuation is split off."""
    words = text.split()
    whole = " ".join(words)
    pieces = {word: _PIECES.findall(word) for word in words}
    asked = sorted({whole, *words, *(piece for each in pieces.values() for piece in each)})
    # One bare word can only be read one way, which saves looking for it among the forms.
    with_forms = len(asked) > 1
    values = {"corpus": corpus, "words": asked, "arabic": is_arabic(text), "with_forms": with_forms}
    rows = [(asked[0], "plain")] * (not with_forms) + session.rows("lookup/cql_phrase.sql", **values)
    known: dict[str, list[Layout]] = defaultdict(list)
    for word, attribute in rows:
        tails = range(1, _MAX_JOINED + 1) if attribute == "surface" else [0]
        known[word] += [(Test(attribute, word), *[Test("joined", "")] * tail) for tail in tails]
    layouts: list[Layout] = [()]
    for word in words:
        for piece in [word] if word in known or not known.keys() >= set(pieces[word]) else pieces[word]:
            layouts = joined(layouts, known.get(piece) or [(Test("plain", piece),)])
    # A form may have spaces in it.
    return layouts + (known.get(whole, []) if len(words) > 1 else [])


def _to_check(layout: Layout) -> list[tuple[int, Constraint]]:
    """A `[]` between two tokens of one sentence needs no look."""
    return [(place, each) for place, each in enumerate(layout) if each != ANY or place in (0, len(layout) - 1)]


def _anchored(layout: Layout, conditions: list[Constraint], frequencies: tuple[int, ...]) -> Anchored:
    numbers = {place: conditions.index(each) for place, each in _to_check(layout)}
    rarest = min(numbers, key=lambda place: frequencies[numbers[place]])
    distances = defaultdict(list)
    for place, number in numbers.items():
        if place != rarest:
            distances[number].append(place - rarest)
    return Anchored(numbers[rarest], rarest, len(layout) - 1 - rarest, dict(distances))


def _why_absent(session: Session, corpus: Corpus, condition: Constraint, cql: bool) -> str:
    tests = tests_in(condition)
    if not tests:
        return "The corpus has no tokens."
    test = tests[0]
    notice = f"No token meets the condition at character {test.place + 1}." if cql else f"No word is {test.pattern!r}."
    if test == condition and test.attribute in ("plain", "form", "lemma"):
        near = suggestions(session, corpus, test.pattern) if test.pattern else []
        return notice + f" Did you mean {', '.join(map(repr, near))}?" * bool(near)
    for attribute in dict.fromkeys(each.attribute for each in tests if each.attribute in ("upos", "xpos", "deprel")):
        table = "links" if attribute == "deprel" else "words"
        query = "select {{ name }} from {{ corpus }}.{{ table }} group by all order by count(*) desc, 1 limit 20"
        used = [value for (value,) in session.rows(query, corpus=corpus, table=table, name=attribute) if value]
        notice += f" The corpus's {attribute} values include: {' '.join(used)}" if used else f" It has no {attribute}."
    return notice
