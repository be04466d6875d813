"""Gold standards in the warehouse: storing, finding and removing them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from colloc_duck.errors import CollocError, unknown
from colloc_duck.evaluation.lists import numeric_columns, text_columns
from colloc_duck.evaluation.stored import drop_evaluation
from colloc_duck.grammars.loader import parse_grammar
from colloc_duck.grammars.model import Grammar
from colloc_duck.version import __version__
from colloc_duck.voice import command
from colloc_duck.warehouse.corpora import clean_name
from colloc_duck.warehouse.session import Session


@dataclass
class Gold:
    """A gold standard that is ready to store.

    `rows` has relation, base, collocate and a boolean label, and may have the other TEXT_COLUMNS and numeric columns.
    `grammars` and `corpus` say where the candidates came from, and `sentences` has the `wording` of annotated text.
    """

    rows: pa.Table
    selection: str = "unknown"
    kind: str = "list"
    language: str | None = None
    sources: Sequence[str] = ()
    grammars: Sequence[Grammar] = ()
    corpus: str | None = None
    sentences: pa.Table | None = None
    uncovered: pa.Table | None = None
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class StoredGold:
    """What the warehouse records about a gold, besides its candidates."""

    name: str
    kind: str
    selection: str
    corpus: str | None
    grammars: list[Grammar]
    columns: list[str]


def store_gold(session: Session, name: str, gold: Gold) -> list[str]:
    """Store a gold in an open write session, in place of any of that name. Return notices."""
    name, notices = clean_name(name, "gold"), list(gold.notices)
    if not len(gold.rows):
        raise CollocError(f"Gold {name!r} would have no candidates.")
    if name in gold_names(session):
        dropped = drop_gold(session, name)
        notices.append(f"Replaced the gold {name}{', and dropped its stored evaluations' * bool(dropped)}.")
    columns = numeric_columns(gold.rows)
    numbers = {f"value_{index}": gold.rows[column] for index, column in enumerate(columns)}
    session.run(
        "evaluation/add_gold.sql",
        gold=name,
        kind=gold.kind,
        selection=gold.selection,
        sources=list(gold.sources),
        corpus=gold.corpus,
        grammars=[grammar.name for grammar in gold.grammars],
        definitions=[grammar.definition for grammar in gold.grammars],
        column_names=columns,
        version=__version__,
        language=gold.language,
        new_candidates=pa.table({**text_columns(gold.rows), "label": gold.rows["label"], **numbers}),
        new_sentences=gold.sentences,
        new_uncovered=gold.uncovered,
    )
    return notices


def gold_names(session: Session) -> list[str]:
    return [name for (name,) in session.rows("select gold from coded.golds order by gold")]


def find_golds(session: Session, names: Sequence[str]) -> list[StoredGold]:
    """The golds that a user names, or all of them."""
    known = gold_names(session)
    if not known:
        cure = f"Add one with: {command('add_gold', 'NAME', 'PATH')}"
        raise CollocError(f"{session.path} has no gold standard yet. {cure}")
    fields = "kind, selection, corpus, column_names, list_zip(grammars, grammar_definitions)"
    query, golds = f"select {fields} from coded.golds where gold = $name", []
    for name in dict.fromkeys(clean_name(name, "gold") for name in names or known):
        if name not in known:
            raise unknown("gold", name, known)
        ((kind, selection, corpus, columns, grammars),) = session.rows(query, name=name)
        golds.append(StoredGold(name, kind, selection, corpus, [parse_grammar(*each) for each in grammars], columns))
    return golds


def drop_gold(session: Session, name: str) -> list[str]:
    """Remove a gold and the evaluations that used it. Return the names of those."""
    (gold,) = find_golds(session, [name])
    rows = session.rows("select evaluation from coded.evaluations where list_contains(golds, $gold)", gold=gold.name)
    for (evaluation,) in rows:
        drop_evaluation(session, evaluation)
    session.run("evaluation/drop_gold.sql", gold=gold.name)
    return [evaluation for (evaluation,) in rows]
