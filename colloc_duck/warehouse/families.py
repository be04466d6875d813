"""The grammars that a corpus is counted under. Each of their relations is one sample, called a family here."""

from collections.abc import Sequence
from dataclasses import dataclass

from colloc_duck.errors import unknown
from colloc_duck.grammars.loader import parse_grammar
from colloc_duck.grammars.model import FAMILY, Grammar, Relation
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import constants

_MARKER_BITS = constants("corpus/codes.sql").MARKER_BITS


@dataclass(frozen=True)
class Family:
    """A relation of a grammar. The codes of its members, such as `obl:on`, run from `first` to `last`."""

    number: int
    relation: Relation

    @property
    def first(self) -> int:
        return self.number << _MARKER_BITS

    @property
    def last(self) -> int:
        return self.first + (1 << _MARKER_BITS) - 1


@dataclass(frozen=True)
class NumberedGrammar:
    """A grammar in a corpus."""

    number: int
    grammar: Grammar
    families: list[Family]

    def of_kind(self, kind: str) -> list[Family]:
        return [family for family in self.families if family.relation.kind == kind]


def numbered(grammars: Sequence[Grammar]) -> list[NumberedGrammar]:
    """The grammars with their numbers, which depend only on their order."""
    counted, families = [], 0
    for number, grammar in enumerate(grammars, 1):
        counted.append(
            NumberedGrammar(number, grammar, [Family(*each) for each in enumerate(grammar.relations, families + 1)])
        )
        families += len(grammar.relations)
    return counted


def stored_grammars(session: Session, corpus: Corpus) -> list[Grammar]:
    """The grammars that the corpus was counted under."""
    query = "select grammar, definition from coded.grammars where corpus_id = $id order by grammar_id"
    return [parse_grammar(*row) for row in session.rows(query, id=corpus.owner_id)]


def find_relations(session: Session, corpus: Corpus, names: Sequence[str]) -> list[int]:
    """The codes of the relations that a user names. `obl:*` names a family, as does `obl` if nothing else does."""
    rows = session.rows("select name, family, relation from {{ corpus }}.relations order by relation", corpus=corpus)
    codes: dict[str, list[int]] = {family: [] for _, family, _ in rows}
    for name, family, code in rows:
        for key in {name, family}:
            codes.setdefault(key, []).append(code)
    by_lower = {name.lower(): name for name in codes}
    found = []
    for name in names:
        key = name if name in codes else by_lower.get(name.lower()) or by_lower.get(name.lower() + FAMILY)
        if key is None:
            raise unknown("relation", name, codes)
        found += codes[key]
    return found
