"""Score a gold's candidates from a reference corpus, without the sentences that the two share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.corpus.counting import Selection, count_new, count_pairs, set_grammars, spell_lemmas
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.candidates import SIDES, GoldCandidates
from colloc_duck.evaluation.gold import StoredGold, find_golds
from colloc_duck.evaluation.lists import numeric_columns
from colloc_duck.evaluation.rows import among, with_columns, with_numbers
from colloc_duck.evaluation.scratch import scratch_database
from colloc_duck.evaluation.selection import SELECTIONS
from colloc_duck.grammars.model import Grammar
from colloc_duck.voice import command, option
from colloc_duck.warehouse import corpora as catalogue
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import stored_families, stored_grammars
from colloc_duck.warehouse.measures import COUNTS
from colloc_duck.warehouse.measures import measures as all_measures
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

_REFERENCES = count(1)
_NO_COUNTS = {"corpus": pa.string()} | dict.fromkeys(COUNTS, pa.int64())


class _Unsuitable(CollocError):
    """The corpus cannot score the gold. A list with scores of its own does without."""


def gold_candidates(
    session: Session, golds: Sequence[str] = (), corpora: Sequence[str] = (), measures: Sequence[str] | None = None
) -> list[GoldCandidates]:
    """The named golds, or all, each scored from the corpus of its language among the named corpora, or among all."""
    named = _named(session, corpora)
    scored = []
    for gold in find_golds(session, golds):
        query = "select * exclude (gold, candidate) from coded.gold_candidates where gold = $gold order by candidate"
        rows = session.table(query, gold=gold.name)
        columns = {name: pc.list_element(rows["column_values"], i).to_numpy() for i, name in enumerate(gold.columns)}
        scored.append(_scored(session, gold, rows.drop("column_values"), columns, named, measures))
        scored[-1].notes += _caveats(session, scored[-1])
    if named and not any(gold.references for gold in scored):
        raise CollocError(scored[0].missing_reference)
    return scored


def testing_and_training(
    session: Session,
    testing: Sequence[str],
    training: Sequence[str],
    corpora: Sequence[str],
    measures: Sequence[str] | None,
) -> tuple[list[GoldCandidates], list[GoldCandidates]]:
    """The candidates of two sets of golds. By default, every gold is tested that is not trained on."""
    trained = [gold.name for gold in find_golds(session, training)] if training else []
    tested = [gold.name for gold in find_golds(session, testing) if testing or gold.name not in trained]
    if not tested or set(tested) & set(trained):
        raise CollocError(
            f"Test on other golds than {option('train_gold')} names, or leave that option out to cross-validate."
        )
    golds = gold_candidates(session, tested + trained, corpora, measures)
    return golds[: len(tested)], golds[len(tested) :]


def listed_candidates(session: Session, name: str, listed: pa.Table, corpora: Sequence[str]) -> GoldCandidates:
    """Count the rows that `read_list` gave, in their order, as a gold's would be."""
    columns = {column: listed[column].to_numpy() for column in numeric_columns(listed)}
    gold = StoredGold(name, "candidates", "unknown", None, [], list(columns))
    return _scored(session, gold, listed.drop(list(columns)), columns, _named(session, corpora), measures=[])


def _named(session: Session, corpora: Sequence[str]) -> list[Corpus]:
    return list(dict.fromkeys(catalogue.find_corpus(session, name) for name in corpora))


def _scored(
    session: Session,
    gold: StoredGold,
    rows: pa.Table,
    columns: dict[str, np.ndarray],
    named: Sequence[Corpus],
    measures: Sequence[str] | None,
) -> GoldCandidates:
    blanks = {name: pa.nulls(len(rows), kind) for name, kind in _NO_COUNTS.items()}
    rows = with_columns(with_numbers(rows, "candidate"), **blanks)
    scored, parts = GoldCandidates(gold.name, gold.selection, rows, columns=columns), []
    try:
        for language in rows["language"].unique().to_pylist():
            part = rows.filter(among(rows["language"], [language]))
            parts.append(_with_counts(session, gold, _corpus_for(session, gold, language, named), part, scored))
    except _Unsuitable as reason:
        scored.missing_reference, scored.references = str(reason), {}
        scored.notes = [f"No association measures. {reason}"] if catalogue.corpora(session) else []
    else:
        scored.rows = pa.concat_tables(parts).sort_by("candidate")
        scored.measures = _measures(session, scored.rows, list(all_measures()) if measures is None else measures)
    return scored


def _caveats(session: Session, gold: GoldCandidates) -> Iterator[str]:
    if bias := SELECTIONS[gold.selection]:
        yield bias.format(option=option("selection"))
    if uncovered := session.value("select count(*) from coded.gold_uncovered where gold = $gold", gold=gold.gold):
        yield f"Recall leaves out {counted(uncovered, 'annotation')} that no candidate covers."
    if gaps := [name for name, values in gold.columns.items() if np.isnan(values).any()]:
        yield f"Empty cells tie at the bottom in {', '.join(gaps)}."


def _corpus_for(session: Session, gold: StoredGold, language: str | None, named: Sequence[Corpus]) -> Corpus:
    """The corpus of the gold's language. Where one of the two has no language, it must be the only corpus."""
    every = catalogue.corpora(session)
    offered = named or [corpus for corpus in every if corpus.parent_id is None or corpus.name == gold.corpus]
    same = [corpus for corpus in offered if language and (corpus.language or "").lower() == language.lower()]
    fitting = [corpus for corpus in offered if corpus.name == gold.corpus] or same
    if not fitting and len(offered) == 1 and not (language and offered[0].language):
        fitting = list(offered)
    if len(fitting) == 1:
        return fitting[0]
    listed = ", ".join(f"{corpus.name} ({corpus.language or 'no language'})" for corpus in fitting or offered)
    if not offered:
        raise _Unsuitable(f"Gold {gold.name!r} needs a reference corpus. Load one with: {command('load', 'PATH')}")
    if fitting or not language:
        raise _Unsuitable(f"Gold {gold.name!r} could be scored from any of {listed}. Name one with {option('corpus')}.")
    raise _Unsuitable(
        f"Gold {gold.name!r} is in {language}, which matches none of {listed}. "
        f"Load a corpus with {option('lang', language)}."
    )


def _with_counts(
    session: Session, gold: StoredGold, corpus: Corpus, rows: pa.Table, scored: GoldCandidates
) -> pa.Table:
    """The rows with their counts, and with their lemmas as the grammar spells them. Notes go to `scored`."""
    notes = scored.notes
    number = next(_REFERENCES)
    reference = scored.references[corpus.name] = f"reference_pairs{number}"
    shared = _shared_sentences(session, gold, corpus, notes)
    present = stored_grammars(session, corpus)
    if all(grammar.rules in [each.rules for each in present] for grammar in gold.grammars):
        pairs = f"remaining.{reference}" if shared else f"{corpus}.pairs"
        if shared:
            session.run("attach if not exists ':memory:' as remaining")
            count_pairs(session, corpus, pairs, Selection(table="overlap"), start=f"{corpus}.pairs", sign=-1)
        session.run("evaluation/reference_pairs.sql", corpus=corpus, pairs=pairs, number=number, copy=False)
        counts = _counts(session, corpus, pairs, rows)
    else:
        names = ", ".join(grammar.name for grammar in gold.grammars)
        corpus.require_tokens(f"counting under {names}, the grammar of gold {gold.name!r}")
        notes.append(f"Corpus {corpus.name} has another grammar, so it was counted under {names} for this evaluation.")
        with _recounted(session, corpus, gold.grammars, shared) as (scratch, twin):
            scratch.run("evaluation/reference_pairs.sql", corpus=twin, pairs=f"{twin}.pairs", number=number, copy=True)
            counts = _counts(scratch, twin, f"{twin}.pairs", rows)

    strangers = rows["relation"].filter(pc.invert(counts["known"])).unique().to_pylist()
    if strangers:
        relations = ", ".join(relation.name for grammar in present for relation in grammar.relations)
        is_list = gold.kind == "candidates"
        naming = "" if is_list else f", or add the gold again with {option('grammar')}"
        # A corpus that has the other relations is the one meant, and doing without it would change every score.
        raise (CollocError if pc.any(counts["known"]).as_py() else _Unsuitable)(
            f"{'The list' if is_list else 'Gold'} {gold.name!r} has the relation {strangers[0]!r}, "
            f"but corpus {corpus.name!r} has {relations}. Correct those rows. "
            f"Otherwise, count the corpus under its grammar{naming}."
        )
    unseen = np.mean(counts["frequency"].to_numpy() == 0)
    if unseen == 1 and gold.kind != "candidates":
        left_out = f" outside the {counted(shared, 'sentence')} that they share" if shared else ""
        raise _Unsuitable(
            f"No candidate of gold {gold.name!r} occurs in corpus {corpus.name!r}{left_out}. Use a separate corpus "
            "of the same language, and check that the gold has its lemmas, with base and collocate the same way round."
        )
    if unseen:
        notes.append(f"Corpus {corpus.name} never saw {unseen:.1%} of the candidates. They tie at the bottom.")
    found = {name: counts[name] for name in (*SIDES, *COUNTS)}
    return with_columns(rows, corpus=pa.repeat(corpus.name, len(rows)), **found)


def _shared_sentences(session: Session, gold: StoredGold, corpus: Corpus, notes: list[str]) -> int:
    """Put the corpus's sentences that the gold also has in the table `overlap`, and count them."""
    query = "select count(*) from coded.gold_sentences where gold = $gold"
    if gold.kind == "candidates" or not session.value(query, gold=gold.name):
        return 0
    if not corpus.has_tokens:
        notes.append(
            f"Corpus {corpus.name} has only counts. If it shares sentences with the gold, results are inflated."
        )
        return 0
    session.run("evaluation/overlap.sql", corpus=corpus, gold=gold.name)
    if shared := session.value("select count(*) from overlap"):
        notes.append(f"Left out {counted(shared, 'sentence')} of corpus {corpus.name} that the gold also has.")
    return shared


@contextmanager
def _recounted(
    session: Session, lender: Corpus, grammars: Sequence[Grammar], shared: int
) -> Iterator[tuple[Session, Corpus]]:
    """Count under the gold's grammars, leaving the warehouse as it is."""
    with scratch_database(session) as scratch:
        corpus = catalogue.register_corpus(scratch, lender.name)
        scratch.run("evaluation/borrow_tokens.sql", corpus=corpus, lender=lender)
        scratch.run("corpus/create.sql", corpus=corpus)
        set_grammars(scratch, corpus, grammars)
        spell_lemmas(scratch, corpus, grammars)
        others = f"(select sentence from {corpus}.sentences except from overlap)"
        count_new(scratch, corpus, Selection(table=others if shared else None))
        yield scratch, corpus


def _counts(session: Session, corpus: Corpus, pairs: str, rows: pa.Table) -> pa.Table:
    families = stored_families(session, corpus)
    wanted = rows.select(["candidate", *KEY])
    return session.table(
        "evaluation/reference_counts.sql", corpus=corpus, pairs=pairs, wanted=wanted, families=families
    )


def _measures(session: Session, rows: pa.Table, names: Sequence[str]) -> dict[str, np.ndarray]:
    """Each measure of each candidate, computed once for equal counts. Unseen candidates get NaN."""
    values = session.table("evaluation/measures.sql", counts=rows.select(["candidate", *COUNTS]), measures=names)
    candidates, places = values["candidates"].combine_chunks(), np.full(len(rows), len(values))
    places[candidates.flatten()] = candidates.value_parent_indices()
    return {name: np.append(values[name], np.nan)[places] for name in names}
