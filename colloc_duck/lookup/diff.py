"""Two words side by side, or one word in two corpora."""

from dataclasses import dataclass, field
from itertools import product
from typing import Any

from colloc_duck.errors import CollocError
from colloc_duck.lookup.behind import key_around, pair_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.scope import Scope, names_left_out
from colloc_duck.lookup.words import NOMINAL, Headword, Term, find_headword
from colloc_duck.output.guard import Guard, current_guard
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, find_corpus
from colloc_duck.warehouse.families import find_relations, relation_names, stored_families
from colloc_duck.warehouse.session import Session

_NUMBERS = ["first_frequency", "second_frequency", "first_score", "second_score", "difference", "p"]


@dataclass(frozen=True)
class Side:
    """The `first` or the `second` thing compared. Its `twins` are the same word tagged as a name, or as a noun."""

    name: str
    corpus: Corpus
    headword: Headword
    term: Term

    @property
    def twins(self) -> list[Term]:
        return [each for each in self.headword.terms if each != self.term and {each.pos, self.term.pos} <= NOMINAL]

    @property
    def terms(self) -> list[Term]:
        return [self.term, *self.twins]

    @property
    def notices(self) -> list[str]:
        tags = " and ".join(f"{each.lemma!r} as {each.pos} ({each.occurrences:,})" for each in self.terms)
        return self.headword.notices + [f"In {self.corpus.name}, {tags} are counted together."] * bool(self.twins)


@dataclass
class Diff:
    """Two `sides`, and `rows` as dictionaries. Each row has a `heading` with `{word}` in it."""

    sides: list[Side]
    measure: str
    rows: list[dict[str, Any]]
    notices: list[str]
    guard: Guard = field(default_factory=current_guard, repr=False, compare=False)

    @property
    def labels(self) -> list[str]:
        """What tells the two sides apart."""
        first, second = self.sides
        if first.corpus == second.corpus:
            return [first.term.lemma, second.term.lemma]
        return [f"{side.term.lemma} in {side.corpus.name}" for side in self.sides]

    @property
    def words(self) -> str:
        return "/".join(dict.fromkeys(side.term.lemma for side in self.sides))

    def result(self) -> Result:
        """One row a collocate."""
        rows = [row | {"heading": row["heading"].replace("{word}", self.words)} for row in self.rows]
        columns = ["relation", "role", "heading", "collocate", "collocate_pos", "found_with", *_NUMBERS]
        sides = ", and ".join(
            f"the {side.name} is {side.term.lemma!r} ({side.term.pos}) in {side.corpus.name}" for side in self.sides
        )
        notice = f"Scores are {self.measure}; {sides}."
        table = Result.of(rows, columns).arrow()
        return Grouped(table, "{heading}", ["collocate", *_NUMBERS], [notice, *self.notices]).guarded(self.guard)


def _find_sides(
    session: Session, scope: Scope, word: str, other: str | None, against: str | None, pos: str | None
) -> list[Side]:
    """The two terms to compare: if they can, in the commonest part of speech that they share."""
    words = word, word if other is None else other
    corpora = scope.corpus, scope.corpus if against is None else find_corpus(session, against)
    firsts, seconds = (
        [Side(name, corpus, headword, term) for term in headword.terms]
        for name, typed, corpus in zip(("first", "second"), words, corpora, strict=True)
        for headword in [find_headword(session, corpus, typed, pos)]
    )

    def fit(both: tuple[Side, Side]) -> tuple[bool, int]:
        first, second = (side.term for side in both)
        return first.pos == second.pos or {first.pos, second.pos} == NOMINAL, first.occurrences * second.occurrences

    first, second = max(product(firsts, seconds), key=fit)
    if first.corpus == second.corpus and first.term in second.terms:
        raise CollocError(
            f"There is nothing to compare {first.term.lemma!r} with. "
            f"Name another word, or a corpus with {option('against')}."
        )
    return [first, second]


def _relation_names(session: Session, corpora: list[Corpus], names: list[str]) -> list[str]:
    """The relations that names stand for in either corpus. Only one of the two may have, say, `obl:upon`."""
    found = []
    for name in names:
        faults = []
        for corpus in corpora:
            try:
                found += relation_names(session, corpus, find_relations(session, corpus, [name]))
            except CollocError as fault:
                faults.append(fault)
        if len(faults) == len(corpora):
            raise faults[0]
    return found


def diff_lines(
    session: Session,
    scope: Scope,
    word: str,
    other: str | None,
    against: str | None,
    pos: str | None,
    lines: WantedLines,
) -> Result:
    """The lines of a collocate on one side."""
    side = _find_sides(session, scope, word, other, against, pos)[lines.count.startswith("second")]
    relation, role, *partner = lines.cells("relation", "role", "collocate", "collocate_pos").values()
    pair_hits(
        session, side.corpus, [key_around(relation, role, (each.lemma, each.pos), partner) for each in side.terms]
    )
    return lines.of(session, side.corpus)


def make_diff(
    session: Session,
    scope: Scope,
    word: str,
    other: str | None,
    against: str | None,
    pos: str | None,
    relations: list[str],
) -> Diff:
    """The best collocates of a word beside those of an `other`, or beside its own in the corpus `against`."""
    sides = _find_sides(session, scope, word, other, against, pos)
    chosen = _relation_names(session, [side.corpus for side in sides], relations) if relations else None
    families = [stored_families(session, side.corpus) if side.twins else [] for side in sides]
    found = session.table("lookup/diff.sql", sides=sides, chosen=chosen, families=families, **scope.values).to_pylist()
    rows = [row for row in found if not row.pop("is_hidden")]
    notices = dict.fromkeys(notice for side in sides for notice in side.notices)
    if single := [side.corpus.name for side in sides if side.corpus.documents == 1]:
        notices[f"{single[0]} is a single document, so nothing typical of it can have a significant p."] = None
    return Diff(sides, scope.rankings[0].name, rows, [*notices, *names_left_out(len(found) - len(rows))])
