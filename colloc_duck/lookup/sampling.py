"""The occurrences of some pairs, a batch at a time.

`pairs` is an Arrow table with `relation, base, collocate` as text, and optionally `base_pos, collocate_pos`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pyarrow as pa

from colloc_duck.corpus.counting import window_occurrences
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import numbered, stored_grammars
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY, constants

# A table that has these as well is spared the search for them.
_CODES = ("relation_code", "base_code", "collocate_code", "frequency")
_PHRASAL = constants("lookup/examples_macros.sql").PHRASAL
# The sampled occurrences that are worked on at once, which bounds the memory.
_AT_ONCE = 400_000


@dataclass(frozen=True)
class PairBatch:
    """The rows of `pairs` from `first` to before `end`. The table `occurrences` has theirs."""

    first: int
    end: int
    occurrences: str
    has_windows: bool
    has_phrasal_verbs: bool


def find_wanted(session: Session, corpus: Corpus, pairs: Any, size: int) -> tuple[pa.Table, list[tuple[int, ...]]]:
    """Fill the table `every_wanted`. Returns the pairs with their number as `pair`, and the first of each batch."""
    table = pairs if isinstance(pairs, pa.Table) else pa.RecordBatchReader.from_stream(pairs).read_all()
    table = table.select([name for name in (*KEY, *_CODES) if name in table.column_names])
    table = table.append_column("pair", pa.arange(0, len(table)))
    return table, session.rows("lookup/examples_wanted.sql", corpus=corpus, pairs=table, size=size, at_once=_AT_ONCE)


def batches(
    session: Session, corpus: Corpus, pairs: Any, size: int, occurrences: str | None = None
) -> Iterator[PairBatch]:
    """Fill the table `wanted` for each batch in turn. A table that has all the pairs' `occurrences` spares a search."""
    table, starts = find_wanted(session, corpus, pairs, size)
    for first, end in pairwise([0, *(start for (start,) in starts[1:]), len(table)]):
        relations = {code for (code,) in session.rows("lookup/examples_batch.sql", first=first, end=end)}
        has_windows = _find_windows(session, corpus, relations, size)
        yield PairBatch(first, end, occurrences or f"{corpus}.occurrences", has_windows, _PHRASAL in relations)


def sample_occurrences(session: Session, corpus: Corpus, pairs: Any, size: int) -> Iterator[PairBatch]:
    """Fill the table `sampled` for each batch in turn."""
    for batch in batches(session, corpus, pairs, size):
        session.run("lookup/examples_sample.sql", corpus=corpus, size=size, batch=batch)
        yield batch


def _find_windows(session: Session, corpus: Corpus, relations: set[int], size: int) -> bool:
    """Fill `window_occurrences`, and say whether there are any."""
    query = "select relation from {{ corpus }}.relations where kind = 'window'"
    codes = {code for (code,) in session.rows(query, corpus=corpus)} & relations
    grammars = numbered(stored_grammars(session, corpus)) if codes else []
    filled = False
    for grammar, family in ((each.grammar, family) for each in grammars for family in each.families):
        if family.first in codes:
            terms = session.table("select base, collocate from wanted where relation = $code", code=family.first)
            for found in window_occurrences(session, corpus, grammar, family, terms):
                session.run("lookup/examples_window.sql", family=family, found=found, size=size, is_first=not filled)
                filled = True
    return filled
