"""Matches grammars against stored tokens, and counts pairs. The work is in sql/count/."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from colloc_duck.grammars.model import Grammar, Window
from colloc_duck.output.progress import progress
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import Family, NumberedGrammar, numbered, stored_grammars
from colloc_duck.warehouse.session import Session

LAST_SENTENCE = (1 << 31) - 1
# Joins run over a slice of the corpus at a time, which bounds their memory.
SLICE_TOKENS = 32_000_000
SLICE_STEP = 256  # sentences


@dataclass(frozen=True)
class Selection:
    """A set of sentences: a range, narrowed to the `sentence` column of a table if one is named."""

    first: int = 0
    last: int = LAST_SENTENCE
    table: str | None = None


EVERYTHING = Selection()


def recount(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Count the whole corpus under these grammars, in place of its present ones."""
    set_grammars(session, corpus, grammars)
    count_new(session, corpus, EVERYTHING)


def set_grammars(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Forget all counts, and record the grammars for the next ones."""
    session.run("count/reset.sql", corpus=corpus, grammars=numbered(grammars))
    session.run("corpus/create.sql", corpus=corpus)
    session.run("count/relations.sql", corpus=corpus, grammars=numbered(grammars))


def count_new(session: Session, corpus: Corpus, selection: Selection) -> None:
    """Find the occurrences in sentences that have not been counted yet, and add them to the pairs."""
    for counted in numbered(stored_grammars(session, corpus)):
        _match(session, corpus, counted, selection)
    change_pairs(session, corpus, selection, sign=1)


def change_pairs(session: Session, corpus: Corpus, selection: Selection | None, sign: int) -> None:
    """Add the counts of some sentences to the stored pairs, or subtract them."""
    start = f"{corpus}.old_pairs" if session.value("select count(*) from {{ corpus }}.pairs", corpus=corpus) else None
    session.run("alter table {{ corpus }}.pairs rename to old_pairs", corpus=corpus)
    count_pairs(session, corpus, f"{corpus}.pairs", selection, start=start, sign=sign)
    session.run("drop table {{ corpus }}.old_pairs", corpus=corpus)


def count_pairs(
    session: Session,
    corpus: Corpus,
    target: str,
    selection: Selection | None,
    *,
    start: str | None = None,
    sign: int = 1,
) -> None:
    """Create the table `target`, shaped like `pairs`: the pairs in `start`, plus `sign` times those of the sentences.

    Without a selection, the counts are those in the table `partial_counts`. With a target in an attached
    `:memory:` database, this works in a read-only session.
    """
    session.run("create or replace table {{ target }} as from coded_0.pairs", target=target)
    values = {"corpus": corpus, "target": target, "start": start, "sign": sign}
    for counted in numbered(stored_grammars(session, corpus)):
        for family in counted.families:
            if selection and family.relation.kind == "window":
                _count_window(session, corpus, counted, family, selection)
                session.run("count/pairs.sql", family=family, selection=None, **values)
            else:
                session.run("count/pairs.sql", family=family, selection=selection, **values)
    session.run("drop table if exists temp.partial_counts")


def _lexicon(session: Session, corpus: Corpus, counted: NumberedGrammar, *, extend: bool) -> None:
    session.run("count/lexicon.sql", corpus=corpus, grammar=counted.grammar, extend=extend)


def _match(session: Session, corpus: Corpus, counted: NumberedGrammar, selection: Selection) -> None:
    _lexicon(session, corpus, counted, extend=True)
    values = {"corpus": corpus, "grammar": counted.grammar, "grammar_id": counted.number}
    kinds = {kind: families for kind in ("dependency", "sequence") if (families := counted.of_kind(kind))}
    if "dependency" in kinds:
        session.run("count/labels.sql", families=kinds["dependency"], selection=selection, **values)
    if not kinds:
        return
    weight = 400 if "sequence" in kinds else 100 + 10 * len(counted.families)
    for part in slices(session, corpus, selection, f"Matching {counted.grammar.name}", weight):
        for kind, families in kinds.items():
            session.run(f"count/{kind}.sql", families=families, selection=part, **values)
            session.run("count/occurrences.sql", families=families, selection=part, **values)


def _count_window(
    session: Session, corpus: Corpus, counted: NumberedGrammar, family: Family, selection: Selection
) -> None:
    """Windows have too many occurrences to store, so they are counted from the tokens."""
    _lexicon(session, corpus, counted, extend=False)
    session.run("count/partial_counts.sql")
    assert isinstance(family.relation, Window)
    weight = 200 + 100 * len(family.relation.offsets)
    for part in slices(session, corpus, selection, f"Counting {family.relation.name}", weight):
        session.run("count/window.sql", corpus=corpus, grammar=counted.grammar, family=family, selection=part)


def slices(
    session: Session, corpus: Corpus, selection: Selection, description: str, weight: int = 250
) -> Iterator[Selection]:
    """The selection in pieces that fit in memory at about `weight` bytes a token, with a progress bar."""
    size = min(SLICE_TOKENS, session.resources.duckdb_memory // weight)
    rows = session.rows("count/slices.sql", corpus=corpus, selection=selection, size=size, step=SLICE_STEP)
    with progress(description, sum(tokens for *_, tokens in rows), " tokens") as bar:
        for first, last, tokens in rows:
            yield Selection(first, last, selection.table)
            bar.update(tokens)
