"""The grammars that a corpus is counted under. Each of their relations is one sample, called a family here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from colloc_duck.errors import unknown
from colloc_duck.grammars.loader import newest, parse_grammar
from colloc_duck.grammars.model import FAMILY, Grammar, Relation
from colloc_duck.voice import command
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
        """The families of one kind, each once for each of its relation's ways."""
        chosen = (family for family in self.families if family.relation.kind == kind)
        return [Family(family.number, way) for family in chosen for way in family.relation.ways]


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
    return [replace(parse_grammar(*row), is_stored=True) for row in session.rows(query, id=corpus.owner_id)]


def stored_families(session: Session, corpus: Corpus) -> list[Family]:
    """The families of all those grammars."""
    return [family for counted in numbered(stored_grammars(session, corpus)) for family in counted.families]


def relation_names(session: Session, corpus: Corpus, codes: Sequence[int] | None) -> list[str]:
    """The names of the relations with these codes."""
    query = "select name from {{ corpus }}.relations where list_contains($codes, relation)"
    return [name for (name,) in session.rows(query, corpus=corpus, codes=codes)]


def grammar_notices(session: Session, corpus: Corpus) -> list[str]:
    """Says which of a corpus's grammars have a newer version that would find other pairs."""
    notices = []
    for stored in stored_grammars(session, corpus):
        present = newest(stored, corpus.language)
        if stored.relations != present.relations or (stored.language and stored.rules != present.rules):
            cure = f"To use it, run: {command('count', corpus=corpus.name)}"
            if corpus.parent_id or not corpus.has_tokens:
                cure = "Count its parent again to use it." if corpus.parent_id else "Load its files anew to use it."
            notices.append(f"There is a newer grammar {stored.name} than {corpus.name} was counted under. {cure}")
    return notices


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
