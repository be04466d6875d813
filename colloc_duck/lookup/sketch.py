"""A word's collocates, by relation."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from colloc_duck.errors import counted
from colloc_duck.lookup.examples import KEY, best_examples, wordings
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.verdicts import Verdicts
from colloc_duck.lookup.words import Headword, Term
from colloc_duck.output.guard import Guard, current_guard
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.rankings import Ranking
from colloc_duck.warehouse.session import Session

PHRASAL = "phrasal_verbs"


@dataclass
class Collocates:
    """One list of a sketch. `heading` has `{word}` in it, and `length` counts the rows past `top` too."""

    heading: str
    relation: str
    role: str | None
    frequency: int
    length: int
    rows: list[dict[str, Any]]


@dataclass
class Entry:
    """The sketch of one lemma as one part of speech. `hidden` counts the pairs below the thresholds."""

    term: Term
    hidden: int
    lists: list[Collocates] = field(default_factory=list)


@dataclass
class Sketch:
    corpus: Corpus
    headword: Headword
    measure: str
    verdicts: Verdicts
    entries: list[Entry]
    has_wordings: bool
    min_freq: int
    min_docs: int
    guard: Guard = field(default_factory=current_guard, repr=False, compare=False)

    @property
    def threshold(self) -> str:
        """Why pairs are hidden."""
        rare = "only once" if self.min_freq == 2 else f"fewer than {self.min_freq} times"
        return " or ".join(
            [rare] * (self.min_freq > 1) + [f"in fewer than {self.min_docs} documents"] * (self.min_docs > 1)
        )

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
        details = ["wording"] * self.has_wordings + list(dict.fromkeys(["frequency", "documents", self.measure]))
        details += ["verdict"] * self.verdicts.exist
        columns = ["word", "pos", "relation", "role", "heading", "collocate", "collocate_pos", *details]
        notices = self.headword.notices
        if hidden := sum(entry.hidden for entry in self.entries):
            notices.append(f"Left out {counted(hidden, 'pair')} seen {self.threshold}; see --min-freq.")
        table = Result.of(rows, columns).arrow()
        return Grouped(table, "{heading} ({pos})", ["collocate", *details], notices).guarded(self.guard)


def make_sketch(
    session: Session,
    corpus: Corpus,
    headword: Headword,
    ranking: Ranking,
    verdicts: Verdicts,
    *,
    relations: list[int] | None,
    top: int,
    min_freq: int,
    min_docs: int,
    merge: bool,
    wording: bool,
) -> Sketch:
    """The `top` collocates of each relation and direction, and with `merge` the `top` commonest too."""
    terms = [term.code for term in headword.terms]
    values = {"corpus": corpus, "terms": terms, "relations": relations, "min_freq": min_freq, "min_docs": min_docs}
    hidden = dict(session.rows("lookup/sketch_pairs.sql", **values))
    table = session.table("lookup/sketch.sql", ranking=ranking, verdicts=verdicts, top=top, merge=merge, **values)
    if wording := wording and corpus.has_tokens:
        table = table.append_column("wording", wordings(session, corpus, table, terms))
    entries = {term.code: Entry(term, hidden.get(term.code, 0)) for term in headword.terms}

    rows = table.to_pylist()
    for (term, relation, role), group in groupby(rows, lambda row: (row["term"], row["relation"], row["role"])):
        first, *_ = members = list(group)
        found = Collocates(first["heading"], relation, role, first["list_frequency"], first["list_length"], members)
        entries[term].lists.append(found)

    verbs = [term.code for term in headword.terms if term.pos == "VERB"]
    if verbs and corpus.has_tokens and relations is None and not verdicts.accepted_only:
        phrasal = session.table("lookup/sketch_phrasal.sql", corpus=corpus, terms=verbs).to_pylist()
        for verb in verbs:
            every = [row for row in phrasal if row["term"] == verb]
            kept = [row for row in every if row["frequency"] >= min_freq and row["documents"] >= min_docs]
            entries[verb].hidden += len(every) - len(kept)
            if kept:
                total = sum(row["frequency"] for row in every)
                entries[verb].lists.append(
                    Collocates("phrasal verbs with {word}", PHRASAL, None, total, len(kept), kept)
                )
    for entry in entries.values():
        # Full lists come first, and "and/or" last among equals: much of it is clauses that happen to be joined.
        entry.lists.sort(key=lambda each: (-min(each.length, top), each.role == "either", -each.frequency))
    return Sketch(corpus, headword, ranking.name, verdicts, list(entries.values()), wording, min_freq, min_docs)


def add_examples(session: Session, sketches: Sequence[Sketch], top: int) -> None:
    """Give each pair in some sketches of one corpus its best `examples`, if the corpus has its text."""
    lists = [each for sketch in sketches for entry in sketch.entries for each in entry.lists]
    rows = [row for each in lists if each.relation != PHRASAL for row in each.rows]
    if rows and sketches[0].corpus.has_tokens:
        for example in best_examples(session, sketches[0].corpus, Result.of(rows, KEY).arrow(), top).to_pylist():
            rows[example["pair"]].setdefault("examples", []).append(example)
