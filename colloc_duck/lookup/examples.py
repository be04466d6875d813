"""Good dictionary examples, for one pair or for many."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.lookup.expressions import pairs_joining
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.sampling import sample_occurrences
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.unit_phrases import units_joining
from colloc_duck.lookup.units import Growth
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

EXAMPLE_SAMPLE = 100


def best_examples(session: Session, corpus: Corpus, pairs: Any, top: int) -> pa.Table:
    """Up to `top` examples of each pair, best first.

    The columns are `pair` (the row of `pairs`, from 0), `rank` (from 1), `segments`, `quality`, `source`, `doc_id`,
    `sent_id` and `sentence`. `segments` join up to the sentence, and every second one is a word of the pair.
    """
    corpus.require_tokens("examples")
    samples = sample_occurrences(session, corpus, pairs, _sample_size(top))
    return pa.concat_tables([_best_sampled(session, corpus, top) for _ in samples])


def unit_examples(session: Session, corpus: Corpus, top: int) -> pa.Table:
    """The same for the units that have just been grown."""
    Growth(session, corpus).sample(_sample_size(top))
    return _best_sampled(session, corpus, top)


def _sample_size(top: int) -> int:
    return max(EXAMPLE_SAMPLE, 5 * top)


def _best_sampled(session: Session, corpus: Corpus, top: int) -> pa.Table:
    for step in ("sampled_tokens", "sampled_words", "chosen_examples"):
        session.run(f"lookup/{step}.sql", corpus=corpus, top=top)
    return session.table("lookup/examples.sql", corpus=corpus)


def examples_of(session: Session, scope: Scope, typed: Sequence[tuple[str, str | None]], mark: str) -> Result:
    """The best examples of each pair or longer unit that a phrase or two words stand for."""
    if keys := units_joining(session, scope, typed):
        found = unit_examples(session, scope.corpus, scope.top or 0)
    else:
        pairs = pairs_joining(session, scope, typed)
        keys, found = pairs.to_pylist(), best_examples(session, scope.corpus, pairs, scope.top or 0)
    rows = [keys[row["pair"]] | row | {"example": mark.join(row["segments"])} for row in found.to_pylist()]
    columns = [*KEY, "frequency", "rank", "example", "quality", "source", "doc_id", "sent_id", "sentence"]
    title = "{base} + {collocate} ({relation}, frequency {frequency:,})"
    return Grouped(Result.of(rows, columns).arrow(), title, ["example", "source", "sent_id"])


def with_examples(session: Session, corpus: Corpus, pairs: pa.Table, top: int, mark: str) -> pa.Table:
    """The pairs with further columns: `example_1` and `source_1`, `example_2` and `source_2`, and so on."""
    found = best_examples(session, corpus, pairs, top).select(["pair", "rank", "segments", "source", "sent_id"])
    names = [f"{name}_{rank}" for rank in range(1, top + 1) for name in ("example", "source")]
    cells: dict[str, list[str | None]] = {name: [None] * len(pairs) for name in names}
    for pair, rank, segments, *place in zip(*found.to_pydict().values(), strict=True):
        cells[f"example_{rank}"][pair] = mark.join(segments)
        cells[f"source_{rank}"][pair] = " ".join(filter(None, place))
    for name, values in cells.items():
        pairs = pairs.append_column(name, array_of(values, pa.string()))
    return pairs
