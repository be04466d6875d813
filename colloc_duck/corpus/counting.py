"""Matches grammars against stored tokens, and counts pairs. The work is in sql/count/."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle

import pyarrow as pa

from colloc_duck.arrays import Buffers, numbers_of
from colloc_duck.corpus.labels import require_ud_labels
from colloc_duck.corpus.running_text import RunningText
from colloc_duck.corpus.windows import Windows
from colloc_duck.grammars.language import Language
from colloc_duck.grammars.loader import in_language, newest
from colloc_duck.grammars.model import Grammar, Window
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.progress import progress
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import Family, NumberedGrammar, numbered, stored_grammars
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from colloc_duck.corpus.occurrences import OccurrenceFinder

LAST_SENTENCE = (1 << 31) - 1
# Work on tokens takes a slice of the corpus at a time, which bounds its memory.
SLICE_TOKENS = 32_000_000
MATCHED_TOKENS = 8_000_000  # Larger slices touch more fresh memory, and smaller ones need more queries.
SLICE_STEP = 256  # sentences
OCCURRENCES_AT_ONCE = 4_000_000
LIBRARY_BYTES = 300_000_000  # Python, Arrow and Numba


@dataclass(frozen=True)
class Selection:
    """A set of sentences: a range, narrowed to the `sentence` column of a table if one is named."""

    first: int = 0
    last: int = LAST_SENTENCE
    table: str | None = None


EVERYTHING = Selection()


def recount(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Count the whole corpus under these grammars, in place of its present ones. Stored ones are renewed."""
    grammars = [(newest if grammar.is_stored else in_language)(grammar, corpus.language) for grammar in grammars]
    require_ud_labels(session, corpus, grammars)
    set_grammars(session, corpus, grammars)
    spell_lemmas(session, corpus, grammars)
    count_new(session, corpus, EVERYTHING)
    finish_counts(session, corpus, grammars)


def spell_lemmas(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Spell the words' lemmas as their language does, or as their files do if any grammar takes no language."""
    session.run("count/respell.sql", corpus=corpus, language=_language(grammars))


def finish_counts(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Record what follows from all the counts: the headings of cases, and the former spellings of verbs."""
    session.run("count/finish.sql", corpus=corpus, language=_language(grammars))


def _language(grammars: Sequence[Grammar]) -> Language | None:
    return grammars[0].language if all(grammar.language for grammar in grammars) else None


def set_grammars(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Forget all counts, and record the grammars for the next ones."""
    session.run("count/reset.sql", corpus=corpus, grammars=numbered(grammars))
    session.run("corpus/create.sql", corpus=corpus)
    session.run("count/relations.sql", corpus=corpus, grammars=numbered(grammars))


def count_new(session: Session, corpus: Corpus, selection: Selection) -> None:
    """Find the occurrences in sentences that have not been counted yet, and add them to the pairs."""
    session.run("count/partial_counts.sql")
    has_repeats = [_match(session, corpus, each, selection) for each in numbered(stored_grammars(session, corpus))]
    change_pairs(session, corpus, selection, sign=1, has_repeats=all(has_repeats))


def change_pairs(
    session: Session, corpus: Corpus, selection: Selection | None, sign: int, has_repeats: bool = False
) -> None:
    """Add the counts of some sentences to the stored pairs, or subtract them."""
    start = f"{corpus}.old_pairs" if session.value("select count(*) from {{ corpus }}.pairs", corpus=corpus) else None
    session.run("alter table {{ corpus }}.pairs rename to old_pairs", corpus=corpus)
    count_pairs(session, corpus, f"{corpus}.pairs", selection, start=start, sign=sign, has_repeats=has_repeats)
    session.run("drop table {{ corpus }}.old_pairs", corpus=corpus)


def count_pairs(
    session: Session,
    corpus: Corpus,
    target: str,
    selection: Selection | None,
    *,
    start: str | None = None,
    sign: int = 1,
    has_repeats: bool = False,
) -> None:
    """Create the table `target`, shaped like `pairs`: the pairs in `start`, plus `sign` times those of the sentences.

    Without a selection, the counts are those in the table `partial_counts`. With one, that table may have the
    selection's repeats (count/repeats.sql). A target in an attached `:memory:` database suits a read-only session.
    """
    session.run("count/no_pairs.sql", corpus=corpus, target=target)
    count = partial(session.run, "count/pairs.sql", corpus=corpus, target=target, start=start, sign=sign)
    sizes = dict(session.rows("count/family_sizes.sql", corpus=corpus))
    grammars = numbered(stored_grammars(session, corpus))
    for run in _runs([family for each in grammars for family in each.families], sizes):
        count(families=run, selection=selection, has_repeats=has_repeats, is_whole=False)
    # Windows come last, since they fill `partial_counts` anew.
    for grammar, family in ((each.grammar, family) for each in grammars for family in each.of_kind("window")):
        is_whole = selection and _count_window(session, corpus, grammar, family, selection) and not start
        count(families=[family], selection=None, has_repeats=False, is_whole=is_whole)
    session.run("drop table if exists temp.partial_counts")


def _runs(families: Sequence[Family], sizes: dict[int, int]) -> list[list[Family]]:
    """The families other than windows, in runs to count together. A small one takes longer to plan than to count."""
    runs: list[list[Family]] = []
    room = 0
    for family in families:
        size = sizes.get(family.first, 0)
        if isinstance(family.relation, Window):
            room = 0
        elif size < room:
            runs[-1].append(family)
            room -= size
        else:
            runs.append([family])
            room = OCCURRENCES_AT_ONCE - size
    return runs


def window_occurrences(
    session: Session, corpus: Corpus, grammar: Grammar, family: Family, terms: pa.Table
) -> Iterator[pa.Table]:
    """Where any `base` in the table has any `collocate` in it in its window. See `Windows.occurrences`."""
    windows = Windows(session, corpus, grammar, family.relation)
    words = windows.narrow(numbers_of(terms["base"]), numbers_of(terms["collocate"]))
    parts = slices(session, corpus, EVERYTHING, f"Searching {family.relation.name}", windows.weight)
    for text in _running_texts(session, corpus, parts, windows.gap, words):
        yield from windows.occurrences(text)


def _running_texts(
    session: Session, corpus: Corpus, parts: Iterable[Selection], gap: int = 0, only: pa.Table | None = None
) -> Iterator[RunningText]:
    """Each part as arrays. Given a table, `only` its words and their sentences are there. Other places are blank.

    A text is good until the one after the next is read.
    """
    turns = cycle([Buffers(), Buffers()])
    for part in parts:
        tokens = session.table("count/tokens.sql", corpus=corpus, selection=part, only_words=only, gap=gap)
        if len(tokens):
            only_tokens = None if only is None else tokens
            sentences = session.table("count/sentences.sql", corpus=corpus, selection=part, only_tokens=only_tokens)
            texts = [RunningText.of(sentences, tokens, gap, next(turns))]
            del tokens, only_tokens  # While a text is in use, only its user holds it or anything of it.
            yield texts.pop()


def _match(session: Session, corpus: Corpus, counted: NumberedGrammar, selection: Selection) -> bool:
    """Store the occurrences, and say whether all their repeats are in `partial_counts`."""
    session.run("count/spelled.sql", corpus=corpus, grammar=counted.grammar)
    session.run("count/terms.sql", corpus=corpus, grammar=counted.grammar)
    if not (stored := len(counted.families) - len(counted.of_kind("window"))):
        return True
    finder = OccurrenceFinder(session, corpus, counted)
    cuts = _cuts(session, corpus, selection, 80 + 2 * stored, MATCHED_TOKENS)
    parts = _with_progress(cuts, selection, f"Matching {counted.grammar.name}")
    finder.store(_running_texts(session, corpus, parts))
    return finder.notes_repeats


def _count_window(session: Session, corpus: Corpus, grammar: Grammar, family: Family, selection: Selection) -> bool:
    """Fill `partial_counts`, and say whether it has one row for each pair."""
    windows = Windows(session, corpus, grammar, family.relation)
    session.run("count/partial_counts.sql")
    cuts = _cuts(session, corpus, selection, windows.weight)
    parts = _with_progress(cuts, selection, f"Counting {family.relation.name}")
    for text in _running_texts(session, corpus, parts, windows.gap):
        for found, open_document in windows.pairs(text, is_whole=len(cuts) == 1):
            session.run("count/window.sql", family=family, found=found, open_document=open_document)
        del text  # before the next one is read
    return len(cuts) == 1


def slices(
    session: Session, corpus: Corpus, selection: Selection, description: str, weight: int = 250
) -> Iterator[Selection]:
    """The selection in pieces that fit in memory at about `weight` bytes a token, with a progress bar."""
    return _with_progress(_cuts(session, corpus, selection, weight), selection, description)


def _cuts(
    session: Session, corpus: Corpus, selection: Selection, weight: int, most: int = SLICE_TOKENS
) -> list[tuple[int, ...]]:
    # A slice may be held by DuckDB or beside it, as arrays.
    memory, duckdb_memory = session.resources.memory, session.resources.duckdb_memory
    size = min(SLICE_TOKENS, most, min(duckdb_memory, memory - duckdb_memory - LIBRARY_BYTES) // weight)
    return session.rows("count/slices.sql", corpus=corpus, selection=selection, size=size, step=SLICE_STEP)


def _with_progress(cuts: Sequence[tuple[int, ...]], selection: Selection, description: str) -> Iterator[Selection]:
    with progress(description, sum(tokens for *_, tokens in cuts), " tokens") as bar:
        for first, last, tokens in cuts:
            yield Selection(first, last, selection.table)
            bar.update(tokens)
