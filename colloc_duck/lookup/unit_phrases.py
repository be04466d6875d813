"""From a phrase, as it is typed, to the unit that it stands for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import Any

import pyarrow as pa

from colloc_duck.errors import counted
from colloc_duck.lookup.expressions import parts_of
from colloc_duck.lookup.phrase_words import CONTENT, may_be_phrase, words_of
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.units import Links, Row, UnitSet
from colloc_duck.lookup.words import LEMMA, Headword, Term, clean_word, find_headword, find_headwords
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import Family, stored_families
from colloc_duck.warehouse.session import Session

Part = tuple[range, Term]
_PREPOSITIONS = {"ADP", "PART", "SCONJ"}
_TRIED = 8


@dataclass(frozen=True)
class Expression:
    """A typed unit. Its `parts` are places in the phrase with their terms, as `relations` joined them."""

    phrase: str
    parts: list[Part]
    relations: list[str]
    frequency: int
    families: list[Family]
    places: pa.Table = field(repr=False, compare=False)

    @property
    def codes(self) -> list[int]:
        return [term.code for _, term in self.parts]

    @property
    def headword(self) -> Headword:
        """The unit as one word."""
        tags = " + ".join(term.pos for term in _as_typed(self.parts))
        return Headword(self.phrase, [Term(self.codes[0], self.phrase, tags, self.frequency)], [], [])

    @property
    def notice(self) -> str:
        lemmas = " + ".join(term.lemma for term in _as_typed(self.parts))
        return (
            f"Showing what goes with {lemmas} ({', '.join(self.relations)}; {counted(self.frequency, 'occurrence')})."
        )

    def unit(self, session: Session, corpus: Corpus) -> UnitSet:
        """It alone, as unit 0."""
        return UnitSet(session, corpus, self.codes, unit_places=self.places)

    def linked(self, session: Session, corpus: Corpus) -> Links:
        """The words that go with it."""
        return self.unit(session, corpus).linked(len(self.parts))

    def joined(self, links: Links, steps: Sequence[Row]) -> tuple[list[Row], UnitSet] | None:
        """The longer units that these steps make, if there are any. Each is keyed as a pair."""
        return ([step | {"base": self.phrase} for step in steps], links.grown(steps)) if steps else None


def extended(links: Links, rows: Sequence[Row]) -> UnitSet:
    """A longer unit for each row of an expression's sketch."""
    partners = (row["collocate_code" if row["is_base"] else "base_code"] for row in rows)
    return links.grown([row | {"unit": 0, "partner_code": code} for row, code in zip(rows, partners, strict=True)])


def described(links: Links, rows: list[Row], wording: bool, dispersion: bool) -> list[Row]:
    """Those rows, each with the wording and the dispersion of its longer unit if they are wanted."""
    units = extended(links, rows)
    wordings, spread = units.wordings() if wording else {}, units.dispersions() if dispersion else {}
    return [row | {"wording": wordings.get(unit), "dp": spread.get(unit)} for unit, row in enumerate(rows)]


def find_expression(
    session: Session, corpus: Corpus, typed: str, relations: list[int] | None = None, pos: str | None = None
) -> Expression | None:
    """The unit of a phrase's content words and its last preposition, if it occurs.

    It starts from the pair that best fits the tags in `pos`, such as VERB + ADP, and then the phrase's prepositions and
    order. It grows by the commonest relations.
    """
    phrase = clean_word(typed.strip().removeprefix(LEMMA))
    if not corpus.has_tokens or not (words := words_of(session, corpus, phrase)):
        return None
    content = {place for place, word in enumerate(words) if word.tag in CONTENT}
    needed = content | ({len(words) - 1} if words[-1].tag in _PREPOSITIONS else set())
    markers = f" {' '.join(word.lemma for word in words[:-1])} "
    tags = Counter((pos or "").upper().replace("+", " ").split())
    parts: dict[int, list[Part]] = {}
    for span, headword in parts_of(session, corpus, words).items():
        for term in headword.terms + headword.others:
            if content & set(span) or (needed & set(span) and term.pos in _PREPOSITIONS):
                parts.setdefault(term.code, []).append((span, term))

    def fit(row: Row, *joined: Part) -> tuple[Any, ...]:
        is_marked = row["marker"] and f" {row['marker'].replace('_', ' ')} " in markers
        tagged = (tags & Counter(term.pos for _, term in joined)).total()
        return tagged, all(content & set(span) for span, _ in joined), bool(is_marked), len(_places(joined))

    starts = [
        ((*fit(row, base, collocate), _in_order(row, base, collocate), row["frequency"]), row, [base, collocate])
        for row in session.table(
            "units/unit_starts.sql", corpus=corpus, terms=list(parts), relations=relations
        ).to_pylist()
        for base, collocate in product(parts[row["base_code"]], parts[row["collocate_code"]])
        if not set(base[0]) & set(collocate[0])
    ]
    for _, row, joined in sorted(starts, key=lambda start: start[0], reverse=True)[:_TRIED]:
        units, names = UnitSet(session, corpus, list(parts)).of_pairs([row]), [row["relation"]]
        while needed - _places(joined):
            links = units.linked(len(joined))
            steps = [(step, part) for step in links.steps(list(parts)) for part in parts[step["partner_code"]]]
            if not (steps := [(step, part) for step, part in steps if not _places(joined) & set(part[0])]):
                break
            row, part = max(steps, key=lambda each: fit(*each))
            units, joined, names = links.grown([row]), [*joined, part], [*names, row["relation"]]
        else:
            families = stored_families(session, corpus)
            return Expression(phrase, joined, names, row["frequency"], families, units.unit_places)
    return None


def units_joining(
    session: Session, scope: Scope, typed: Sequence[tuple[str, str | None]]
) -> tuple[list[Row], UnitSet] | None:
    """The units of three words or more that a phrase, or a phrase and a word, stand for. Each is keyed as a pair."""
    corpus = scope.corpus
    if len(typed) == 1:
        ((phrase, pos),) = typed
        found = not pos and may_be_phrase(phrase, 3) and find_expression(session, corpus, phrase, scope.relations)
        if not found or len(found.parts) < 3:
            return None
        *others, (_, last) = found.parts
        key: Row = {"base": " ".join(term.lemma for term in _as_typed(others)), "relation": found.relations[-1]}
        key |= {"collocate": last.lemma, "collocate_pos": last.pos, "frequency": found.frequency}
        return [key], found.unit(session, corpus)
    for (phrase, _), (word, pos) in permutations(typed):
        is_phrase = may_be_phrase(phrase) and not find_headwords(session, corpus, [phrase])[0].terms
        if found := is_phrase and find_expression(session, corpus, phrase):
            links, partner = found.linked(session, corpus), find_headword(session, corpus, word, pos)
            terms = [term.code for term in partner.terms + partner.others]
            return found.joined(links, links.steps(terms, scope.relations))
    return None


def _places(parts: Sequence[Part]) -> set[int]:
    return {place for span, _ in parts for place in span}


def _as_typed(parts: Sequence[Part]) -> list[Term]:
    return [term for _, term in sorted(parts, key=lambda part: part[0].start)]


def _in_order(row: Row, base: Part, collocate: Part) -> int:
    """How many of a pair's occurrences have its words as they were typed: "water bottle" is not "bottle water"."""
    return row["base_first"] if base[0].start < collocate[0].start else row["frequency"] - row["base_first"]
