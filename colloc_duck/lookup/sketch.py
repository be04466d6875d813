"""A word's collocates, by relation and perhaps by meaning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from colloc_duck.lexicon.vocabulary import FUNCTIONS
from colloc_duck.lookup.dispersion import with_dispersion
from colloc_duck.lookup.examples import KEY, best_examples, unit_examples
from colloc_duck.lookup.expressions import PHRASAL, pairs_in
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.scope import Scope, names_left_out
from colloc_duck.lookup.unit_phrases import Expression, described, extended, find_expression
from colloc_duck.lookup.units import usual_units
from colloc_duck.lookup.wordings import wordings
from colloc_duck.lookup.words import LEMMA, Headword, Term, UnknownWord, find_headword
from colloc_duck.output.guard import Guard, current_guard
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import grammar_notices
from colloc_duck.warehouse.rankings import require_rated
from colloc_duck.warehouse.session import Session


@dataclass
class Collocates:
    """One list of a sketch. `heading` has `{word}` in it, and `length` counts the rows past `top` too."""

    heading: str
    relation: str
    role: str | None
    frequency: int
    length: int
    rows: list[dict[str, Any]]
    function: str = ""


@dataclass
class Entry:
    """The sketch of one lemma as one part of speech. `hidden` counts the rare pairs left out, `names` the others."""

    term: Term
    hidden: int = 0
    names: int = 0
    lists: list[Collocates] = field(default_factory=list)


@dataclass
class Sketch:
    """`entries` has one Entry for each part of speech. Each has `lists`, and each of those a `heading` and `rows`."""

    scope: Scope
    headword: Headword
    entries: list[Entry]
    has_wordings: bool
    notes: list[str] = field(default_factory=list)
    has_meanings: bool = False
    has_dispersion: bool = False
    expression: Expression | None = None
    guard: Guard = field(default_factory=current_guard, repr=False, compare=False)

    @property
    def corpus(self) -> Corpus:
        return self.scope.corpus

    @property
    def measure(self) -> str:
        return self.scope.rankings[0].name

    def result(self) -> Result:
        """One row a collocate."""
        rows = [
            row
            | {"word": entry.term.lemma, "pos": entry.term.pos, "relation": each.relation, "role": each.role}
            | {"heading": each.heading.replace("{word}", entry.term.lemma)}
            | {"collocate": row["partner"], "collocate_pos": row["partner_pos"], self.measure: row.get("score")}
            | {"frequency": row["frequency"]}
            for entry in self.entries
            for each in entry.lists
            for row in each.rows
        ]
        details = ["wording"] * self.has_wordings + list(
            dict.fromkeys(["frequency", "documents", *["dp"] * self.has_dispersion, self.measure])
        )
        details += ["verdict"] * self.scope.verdicts.exist
        columns = ["word", "pos", "relation", "role", "heading", "collocate", "collocate_pos", *details]
        columns += ["function"] * self.has_meanings + ["unit"] * self.has_wordings
        details += ["unit"] * any(row.get("unit") for row in rows)
        notices = self.headword.notices + self.notes + self.scope.left_out(sum(entry.hidden for entry in self.entries))
        notices += names_left_out(sum(entry.names for entry in self.entries))
        table = Result.of(rows, columns).arrow()
        return Grouped(table, "{heading} ({pos})", ["collocate", *details], notices).guarded(self.guard)


def make_sketch(
    session: Session,
    scope: Scope,
    word: str,
    pos: str | None,
    merge: bool,
    wording: bool,
    meanings: bool = False,
    dispersion: bool | None = None,
) -> Sketch:
    """The best collocates of each relation and direction, and with `merge` as many of the commonest too."""
    corpus = scope.corpus
    if meanings:
        require_rated(session, corpus)
    headword, expression, partners, notes = _find_subject(session, scope, word, pos)
    terms = [term.code for term in headword.terms]
    links = expression and expression.linked(session, corpus)
    subject = {"terms": terms, "partners": partners, "expression": expression, "unit_links": links and links.table}
    left_out = session.rows("lookup/sketched.sql", **subject, **scope.values)
    hidden = {term: counts for term, *counts in left_out}
    table = session.table("lookup/sketch.sql", merge=merge, meanings=meanings, **scope.values)
    wording = wording and corpus.has_tokens
    dispersion = (wording if dispersion is None else dispersion) and corpus.has_tokens
    if links:
        rows = described(links, table.to_pylist(), wording, dispersion)
    else:
        if wording or dispersion:
            session.run("lookup/sketched_occurrences.sql", corpus=corpus, pairs=table, terms=terms)
        if wording:
            table = table.append_column("wording", wordings(session, corpus, table, "sketched_occurrences"))
        rows = (with_dispersion(session, corpus, table, "sketched_occurrences") if dispersion else table).to_pylist()
        for number, unit in usual_units(session, corpus, rows).items() if wording else ():
            rows[number]["unit"] = unit
    entries = {term.code: Entry(term, *hidden.get(term.code, ())) for term in headword.terms}

    for (term, relation, role, function), group in groupby(rows, itemgetter("term", "relation", "role", "function")):
        first, *_ = members = list(group)
        heading = first["heading"]
        if meanings:
            # The meaning is the collocate's, which may be the sketched word itself.
            heading = "{word} means " * (role == "collocate") + f"{FUNCTIONS[function]}: {heading}"
        found = Collocates(heading, relation, role, first["list_frequency"], first["list_length"], members, function)
        entries[term].lists.append(found)

    verbs = [term.code for term in headword.terms if term.pos == "VERB" and not meanings]
    if verbs and corpus.has_tokens and scope.relations is None and not (partners or scope.verdicts.accepted_only):
        phrasal = session.table("lookup/sketch_phrasal.sql", terms=verbs, **scope.values).to_pylist()
        for verb in verbs:
            every = [row for row in phrasal if row["term"] == verb]
            kept = [row for row in every if row["is_kept"]]
            entries[verb].hidden += len(every) - len(kept)
            if kept:
                total = sum(row["frequency"] for row in every)
                is_phrasal = all(row["partner"].startswith(f"{entries[verb].term.lemma} ") for row in kept)
                heading = "phrasal verbs with {word}" if is_phrasal else "verbs formed with {word}"
                entries[verb].lists.append(Collocates(heading, PHRASAL, None, total, len(kept), kept))
    for entry in entries.values():
        headings = Counter(each.heading for each in entry.lists)
        for each in entry.lists:
            each.heading += f" [{each.relation}]" * (headings[each.heading] > 1)
        # Full lists come first, and "and/or" last among equals: much of it is clauses that happen to be joined.
        entry.lists.sort(key=lambda each: (-min(each.length, scope.top or 0), each.role == "either", -each.frequency))
        entry.lists.sort(key=lambda each: ["", *FUNCTIONS].index(each.function))
    notes += ["Showing only collocates that have a meaning in the lexicon, which is model-labelled."] * meanings
    notes += grammar_notices(session, corpus)
    return Sketch(scope, headword, list(entries.values()), wording, notes, meanings, dispersion, expression)


def _find_subject(
    session: Session, scope: Scope, typed: str, pos: str | None
) -> tuple[Headword, Expression | None, list[int], list[str]]:
    """A phrase that is no lemma is a unit, or else gives the base of its pair and the collocate's terms."""
    try:
        return find_headword(session, scope.corpus, typed, pos), None, [], []
    except UnknownWord:
        if expression := find_expression(session, scope.corpus, typed, pos=pos):
            return expression.headword, expression, [], [expression.notice]
        found = pairs_in(session, scope, typed)
        if not (pairs := [row for row in found.to_pylist() if row["relation"] != PHRASAL] if found else []):
            raise
    base, collocate = pairs[0]["base"], pairs[0]["collocate"]
    headword = find_headword(session, scope.corpus, LEMMA + base)
    ends = {row[end] for row in pairs for end in ("base_code", "collocate_code")}
    terms = [term for term in headword.terms if term.code in ends]
    partners = ends - {term.code for term in terms} or ends
    notice = f"Showing the pair {base} + {collocate} for {typed!r}."
    return Headword(base, terms, [], []), None, sorted(partners), [notice]


def add_examples(session: Session, sketches: Sequence[Sketch], top: int) -> None:
    """Give each pair in some sketches of one corpus its best `examples`, if the corpus has its text."""
    corpus = sketches[0].corpus
    if corpus.has_tokens and (rows := [row for each in sketches if not each.expression for row in _pairs_of(each)]):
        _attach(rows, best_examples(session, corpus, Result.of(rows, KEY).arrow(), top))
    for sketch in sketches:
        if sketch.expression:
            units = extended(sketch.expression.linked(session, corpus), rows := _pairs_of(sketch))
            _attach(rows, unit_examples(units, top))


def _pairs_of(sketch: Sketch) -> list[dict[str, Any]]:
    return [row for entry in sketch.entries for each in entry.lists if each.relation != PHRASAL for row in each.rows]


def _attach(rows: list[dict[str, Any]], examples: pa.Table) -> None:
    for example in examples.to_pylist():
        rows[example["pair"]].setdefault("examples", []).append(example)
