"""Good dictionary examples and commonest wordings, for one pair or for many.

`pairs` is an Arrow table with `relation, base, collocate` as text, and optionally `base_pos, collocate_pos`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.corpus.counting import window_occurrences
from colloc_duck.errors import CollocError
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.words import find_headword
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import numbered, stored_grammars
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

# A table that has these as well is spared the search for them.
_CODES = ("relation_code", "base_code", "collocate_code", "frequency")
WORDING_SAMPLE = 40
EXAMPLE_SAMPLE = 100
# The sampled occurrences that are worked on at once, which bounds the memory.
_AT_ONCE = 400_000


def best_examples(session: Session, corpus: Corpus, pairs: Any, top: int) -> pa.Table:
    """Up to `top` examples of each pair, best first.

    The columns are `pair` (the row of `pairs`, from 0), `rank` (from 1), `segments`, `quality`, `source`, `doc_id`,
    `sent_id` and `sentence`. `segments` join up to the sentence, and every second one is a word of the pair.
    """
    corpus.require_tokens("examples")
    found = []
    for _ in sample_occurrences(session, corpus, pairs, max(EXAMPLE_SAMPLE, 5 * top)):
        for step in ("sampled_tokens", "sampled_words", "chosen_examples"):
            session.run(f"lookup/{step}.sql", corpus=corpus, top=top)
        found.append(session.table("lookup/examples.sql", corpus=corpus))
    return pa.concat_tables(found)


def wordings(session: Session, corpus: Corpus, pairs: Any, terms: Sequence[int] = ()) -> pa.ChunkedArray:
    """The commonest wording of each pair, in their order. If each has one of a few `terms`, naming them is quicker."""
    corpus.require_tokens("wordings")
    found = [
        session.table("lookup/wording.sql", corpus=corpus, first=first, count=count)
        for first, count in sample_occurrences(session, corpus, pairs, WORDING_SAMPLE, terms)
    ]
    return pa.concat_tables(found)["wording"]


def needs_wording(session: Session, corpus: Corpus) -> bool:
    """Whether pairs are hard to read as lemmas. Arabic ones lose their article, and often their spelling."""
    return corpus.has_tokens and session.value("lookup/wording_needed.sql", corpus=corpus)


def pairs_joining(session: Session, scope: Scope, typed: Sequence[tuple[str, str | None]]) -> pa.Table:
    """The pairs of two words with their tags, the commonest first. Less direct readings count if no others do."""
    corpus, relations = scope.corpus, scope.relations
    words = [find_headword(session, corpus, word, pos) for word, pos in typed]
    for readings in ([word.terms for word in words], [word.terms + word.others for word in words]):
        firsts, seconds = ([term.code for term in terms] for terms in readings)
        values = {"corpus": corpus, "firsts": firsts, "seconds": seconds, "relations": relations}
        if len(pairs := session.table("lookup/examples_pairs.sql", **values)):
            return pairs
    where = "any relation" if relations is None else "that relation"
    raise CollocError(f"{words[0].typed!r} and {words[1].typed!r} are not a pair in {where} of corpus {corpus.name!r}.")


def examples_of(session: Session, scope: Scope, typed: Sequence[tuple[str, str | None]], mark: str) -> Result:
    """The best examples of each pair that joins two words."""
    pairs = pairs_joining(session, scope, typed)
    keys = pairs.to_pylist()
    rows = [
        keys[row["pair"]] | row | {"example": mark.join(row["segments"])}
        for row in best_examples(session, scope.corpus, pairs, scope.top or 0).to_pylist()
    ]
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


def sample_occurrences(
    session: Session, corpus: Corpus, pairs: Any, size: int, terms: Sequence[int] = ()
) -> Iterator[tuple[int, int]]:
    """Fill the table `sampled` for each batch of pairs in turn, and yield the batch's first row and length."""
    table = pairs if isinstance(pairs, pa.Table) else pa.RecordBatchReader.from_stream(pairs).read_all()
    table = table.select([name for name in (*KEY, *_CODES) if name in table.column_names])
    table = table.append_column("pair", pa.arange(0, len(table)))
    starts = session.rows("lookup/examples_wanted.sql", corpus=corpus, pairs=table, size=size, at_once=_AT_ONCE)
    for first, end in pairwise([0, *(start for (start,) in starts[1:]), len(table)]):
        places = session.rows("lookup/examples_batch.sql", first=first, end=end, terms=list(terms))
        windows = _find_windows(session, corpus, size)
        session.run("lookup/examples_sample.sql", corpus=corpus, size=size, windows=windows, terms=terms, places=places)
        yield first, end - first


def _find_windows(session: Session, corpus: Corpus, size: int) -> bool:
    """Fill `window_occurrences`, and say whether there are any."""
    query = "select relation from {{ corpus }}.relations where kind = 'window' intersect select relation from wanted"
    codes = {code for (code,) in session.rows(query, corpus=corpus)}
    grammars = numbered(stored_grammars(session, corpus)) if codes else []
    filled = False
    for grammar, family in ((each.grammar, family) for each in grammars for family in each.families):
        if family.first in codes:
            terms = session.table("select base, collocate from wanted where relation = $code", code=family.first)
            for found in window_occurrences(session, corpus, grammar, family, terms):
                session.run("lookup/examples_window.sql", family=family, found=found, size=size, is_first=not filled)
                filled = True
    return filled
