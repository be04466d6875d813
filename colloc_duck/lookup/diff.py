"""Two words side by side, or one word in two corpora."""

from dataclasses import dataclass, field
from typing import Any

from colloc_duck.errors import CollocError
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.words import Term, find_headword
from colloc_duck.output.guard import Guard, current_guard
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, find_corpus
from colloc_duck.warehouse.families import find_relations
from colloc_duck.warehouse.session import Session

_NUMBERS = ["first_frequency", "second_frequency", "first_score", "second_score", "difference"]


@dataclass(frozen=True)
class Side:
    """The `first` or the `second` thing compared."""

    name: str
    corpus: Corpus
    term: Term


@dataclass
class Diff:
    """Two `sides`, and `rows` as dictionaries. Each row has a `heading` with `{word}` in it."""

    sides: list[Side]
    measure: str
    rows: list[dict[str, Any]]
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
        return Grouped(table, "{heading}", ["collocate", *_NUMBERS], [notice]).guarded(self.guard)


def _find_sides(
    session: Session, words: tuple[str, str], corpora: tuple[Corpus, Corpus], pos: str | None
) -> list[Side]:
    """The two terms to compare: if they can, in the commonest part of speech that they share."""
    firsts, seconds = (
        find_headword(session, corpus, word, pos).terms for word, corpus in zip(words, corpora, strict=True)
    )
    first, second = max(
        ((first, second) for first in firsts for second in seconds),
        key=lambda both: (both[0].pos == both[1].pos, both[0].occurrences * both[1].occurrences),
    )
    if corpora[0] == corpora[1] and first == second:
        raise CollocError(
            f"There is nothing to compare {first.lemma!r} with. "
            f"Name another word, or a corpus with {option('against')}."
        )
    return [Side("first", corpora[0], first), Side("second", corpora[1], second)]


def _relation_names(session: Session, corpora: tuple[Corpus, Corpus], names: list[str]) -> list[str]:
    """The relations that names stand for in either corpus. Only one of the two may have, say, `obl:upon`."""
    query = "select name from {{ corpus }}.relations where list_contains($codes, relation)"
    found = []
    for name in names:
        faults = []
        for corpus in corpora:
            try:
                found += session.rows(query, corpus=corpus, codes=find_relations(session, corpus, [name]))
            except CollocError as fault:
                faults.append(fault)
        if len(faults) == len(corpora):
            raise faults[0]
    return [name for (name,) in found]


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
    corpora = scope.corpus, scope.corpus if against is None else find_corpus(session, against)
    sides = _find_sides(session, (word, word if other is None else other), corpora, pos)
    names = _relation_names(session, corpora, relations) if relations else None
    rows = session.table("lookup/diff.sql", sides=sides, names=names, **scope.values).to_pylist()
    return Diff(sides, scope.rankings[0].name, rows)
