"""How evenly pairs are spread over a corpus's documents."""

import pyarrow as pa

from colloc_duck.lookup.sampling import find_wanted
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session


def with_dispersion(session: Session, corpus: Corpus, pairs: pa.Table, occurrences: str | None = None) -> pa.Table:
    """The pairs with Gries's `dp` after their `documents`. `occurrences` is as in `sampling.batches`."""
    corpus.require_tokens("dispersion")
    numbered, _ = find_wanted(session, corpus, pairs, 1)
    found = session.table("lookup/pair_dispersion.sql", corpus=corpus, pairs=numbered, occurrences=occurrences)
    return pairs.add_column(pairs.column_names.index("documents") + 1, "dp", found["dp"])
