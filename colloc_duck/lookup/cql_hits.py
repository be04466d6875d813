"""Finds the hits of a word, a phrase or a CQL query, for concordances, windows, frequencies and breakdowns."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import numbers_of, table_of
from colloc_duck.corpus.metadata import checked_pattern, describe, find_field
from colloc_duck.errors import CollocError, unknown
from colloc_duck.lookup.automaton import MAX_SPAN, Automaton, Network, Walk
from colloc_duck.lookup.cql import ANY, MAX_QUERY, Constraint, is_cql, is_surely_cql, parse, pointing, tests_in
from colloc_duck.lookup.phrases import Phrase, has_unspaced_end
from colloc_duck.lookup.query_tests import Outcomes, reads_links
from colloc_duck.lookup.words import suggestions
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

SLICE_TOKENS = 4_000_000  # that are fetched at once
TARGET = "@"


@dataclass
class Hits:
    """What is in the temporary view `hits`, whose rows have a `sentence` and the positions `first` and `last`."""

    total: int = 0
    longest: int = 1
    notices: list[str] = field(default_factory=list)


def start_hits(session: Session, corpus: Corpus | None = None, membership: str | None = None) -> None:
    """Define `hits` as an empty `walked_hits`, or as a corpus's tokens that are `in` or `not in` `query_words`."""
    session.run("lookup/walked_hits.sql")
    session.run("lookup/hits.sql", corpus=corpus, membership=membership)


def find_hits(session: Session, corpus: Corpus, query: str, slot: str | None = None) -> Hits:
    """Define the view `hits`. No hit crosses the end of a sentence.

    With a `slot`, a row has only that part of its hit. The slot TARGET is the whole hit, unless the query marks one.
    """
    query = unicodedata.normalize("NFC", query).strip()
    if not query or len(query) > MAX_QUERY or any(unicodedata.category(character) == "Cs" for character in query):
        raise CollocError(f"Give a query of 1 to {MAX_QUERY:,} characters, in UTF-8.")
    search = _Search(session, corpus, slot)
    if not is_cql(query):
        return search.text(query)
    # What fails as CQL may have been copied from a line, with its quotes or brackets.
    try:
        hits = search.cql(query)
    except CollocError:
        if is_surely_cql(query) or not (hits := search.text(query)).total:
            raise
        return hits
    if hits.total or is_surely_cql(query):
        return hits
    if (copied := search.text(query)).total:
        return copied
    if " " in query and len(parse(query).tests) == 1:
        hits.notices.append("Quotes hold one token. To find a phrase, leave them out.")
    return hits


@dataclass
class _Search:
    session: Session
    corpus: Corpus
    slot: str | None

    def text(self, query: str) -> Hits:
        phrase = Phrase(self.session, self.corpus, query)
        if (hits := self._run(phrase.network.automaton(), plain=True)).total:
            return hits
        if has_unspaced_end(query):
            hits = self._run(Phrase(self.session, self.corpus, query, partly=True).network.automaton(), plain=True)
            hits.notices += ["These hits begin or end inside a longer token."] * bool(hits.total)
        if phrase.unknown and not hits.total:
            hits.notices.append(f"No word is {phrase.unknown[0]!r}.{self._near(phrase.unknown[0])}")
        return hits

    def cql(self, query: str) -> Hits:
        parsed, network = parse(query), Network()
        for test in parsed.tests:
            if "l" not in test.flags:
                try:
                    checked_pattern(self.session, test.pattern, f"Query, character {test.place + 1}")
                except CollocError as error:
                    raise CollocError(f"{error}{pointing(query, test.place)}") from None
        network.add(parsed.pattern)
        if not (automaton := network.automaton()).moves:
            return self._none("Nothing can match: a hit has at least one token, and lies within a sentence.")
        if (within := parsed.within != ANY) and not self._select_sentences(parsed.within):
            return self._none("No sentence meets the condition after 'within'.")
        return self._run(automaton, plain=False, within=within)

    def _select_sentences(self, within: Constraint) -> int:
        tests = list(dict.fromkeys(tests_in(within)))
        named = [find_field(self.session, self.corpus, test.attribute) for test in tests]
        fields = describe(self.session, self.corpus, named)
        places = [fields.index(name) for name in named]
        values = {"corpus": self.corpus, "within": within, "tests": tests, "places": places}
        return self.session.value("lookup/query_within.sql", **values)

    def _run(self, automaton: Automaton, plain: bool, within: bool = False) -> Hits:
        slot, conditions = self._slot(automaton), automaton.conditions
        outcomes = Outcomes(self.session, self.corpus, conditions, plain)
        absent = [each for each in conditions if not outcomes.most(each)]
        automaton = automaton.only(set(conditions) - set(absent))
        conditions = automaton.conditions
        if not conditions:
            return self._none() if plain else self._none(self._why_absent(absent[0]))
        if automaton.is_one_token and not (within or slot or any(map(reads_links, conditions))):
            start_hits(self.session, self.corpus, **self._choose_words(outcomes, conditions))
            return Hits(outcomes.most(*conditions))
        start_hits(self.session)
        return self._walk(Walk(automaton, plain, slot), outcomes, within)

    def _walk(self, walk: Walk, outcomes: Outcomes, within: bool) -> Hits:
        """Fetch the tokens that may be part of a hit, and store the hits among them."""
        automaton, corpus, hits = walk.automaton, self.corpus, Hits()
        # Only with all of a sentence's tokens is it plain which is the last.
        wanted: list[Constraint] = [ANY] if any(automaton.ends.values()) else automaton.conditions
        expected, narrowed = outcomes.most(*wanted), False
        if expected > corpus.tokens / 10:
            required = automaton.required(outcomes.most)
            # A pass to find the sentences with a rare token pays if it leaves most tokens out.
            if narrowed := (share := outcomes.most(*required) / corpus.sentences) < 0.2:
                self.session.run("lookup/query_sentences.sql", corpus=corpus, **self._choose_words(outcomes, required))
                expected = expected if share > 0.01 else expected // 10
        values = {"corpus": corpus, "within": within, "narrowed": narrowed, **self._choose_words(outcomes, wanted)}
        least, most = self.session.rows("select min(sentence), max(sentence) from {{ corpus }}.sentences", **values)[0]
        cuts = np.linspace(least, most + 1, expected // SLICE_TOKENS + 2).astype(int).tolist()
        for start, stop in pairwise(cuts):
            fetch = partial(self.session.table, "lookup/query_tokens.sql", start=start, stop=stop, **values)
            tokens, first, last = _hits_among(fetch, walk, outcomes)
            position, sentence = tokens["position"], tokens["sentence"]
            spans = table_of(sentence=sentence[first], first=position[first], last=position[first] + last - first)
            self.session.run("insert into walked_hits select * from spans", spans=spans)
            hits.total += len(first)
            hits.longest = max(hits.longest, int((last - first).max(initial=0)) + 1)
        hits.notices += [f"Hits of more than {MAX_SPAN:,} tokens are left out."] * walk.was_cut_short
        return hits

    def _slot(self, automaton: Automaton) -> str | None:
        """A label in the query comes before a part's number."""
        slots = automaton.slots
        for name in (self.slot, f"#{self.slot}"):
            if name in slots:
                return name
        if self.slot is None or self.slot == TARGET or not slots:
            return None
        raise unknown(
            "slot", self.slot, sorted(filter(str.isdigit, {name.lstrip("#") for name in slots})), option("slot")
        )

    def _choose_words(self, outcomes: Outcomes, conditions: list[Constraint]) -> dict[str, str]:
        """Fill `query_words`, and say whether the tokens that may meet a condition are `in` it or `not in` it."""
        words, are_others = outcomes.words(conditions)
        self.session.run("lookup/query_words.sql", chosen=words)
        return {"membership": "not in" if are_others else "in"}

    def _none(self, *notices: str) -> Hits:
        start_hits(self.session)
        return Hits(notices=list(notices))

    def _near(self, word: str) -> str:
        near = suggestions(self.session, self.corpus, word) if word else []
        return f" Did you mean {', '.join(map(repr, near))}?" * bool(near)

    def _why_absent(self, condition: Constraint) -> str:
        if not (tests := tests_in(condition)):
            return "The corpus has no tokens."
        test = tests[0]
        notice = f"No token meets the condition at character {test.place + 1}."
        if test.attribute.endswith("lc") and test.pattern != test.pattern.lower():
            return f"{notice} Values of {test.attribute} are in lower case."
        if test.attribute.startswith("lempos"):
            return f"{notice} Values of lempos look like decision-n, make-v, firm-j and firmly-a."
        if test == condition and test.attribute in ("form", "lemma", "lc", "lemma_lc"):
            return notice + self._near(test.pattern)
        attributes = dict.fromkeys(each.attribute.replace("upos", "pos").replace("xpos", "pos") for each in tests)
        for name in ["upos", "xpos"] * ("pos" in attributes) + ["deprel"] * ("deprel" in attributes):
            table = "links" if name == "deprel" else "words"
            query = "select {{ name }} from {{ corpus }}.{{ table }} group by all order by count(*) desc, 1 limit 20"
            used = [value for (value,) in self.session.rows(query, corpus=self.corpus, table=table, name=name) if value]
            notice += f" The corpus's {name} values include: {' '.join(used)}." if used else f" It has no {name}."
        return notice


def _hits_among(
    fetch: Callable[..., pa.Table], walk: Walk, outcomes: Outcomes
) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
    """Some tokens' columns, and the first and last row of each hit."""
    conditions = walk.automaton.conditions
    of_words = [each for each in conditions if not reads_links(each)]
    needs_links = of_words != conditions
    tokens = _in_order(fetch(links=needs_links and not walk.longest))
    goes_on = (np.diff(tokens["position"], append=-1) == 1) & (np.diff(tokens["sentence"], append=-1) == 0)
    spans = walk.hits(partial(outcomes.meets, tokens), goes_on)
    # Spacing seldom decides a plain query, so it is read only if the hits differ without the moves that ask for it.
    if needs_links and walk.longest:
        sure = Walk(walk.automaton.only(of_words), walk.longest, walk.slot)
        if not np.array_equal(spans, sure.hits(partial(outcomes.meets, tokens), goes_on)):
            tokens = _in_order(fetch(links=True))
            spans = walk.hits(partial(outcomes.meets, tokens), goes_on)
    return tokens, *spans


def _in_order(table: pa.Table) -> dict[str, np.ndarray]:
    position = numbers_of(table["position"])
    order = np.argsort(position, kind="stable") if (np.diff(position) < 0).any() else slice(None)
    return {name: numbers_of(table[name])[order] for name in table.column_names}
