"""The collocates within a span of a query's hits, with Evert's (2008) contingency table for surface co-occurrence."""

from collections.abc import Sequence
from itertools import pairwise

from colloc_duck.corpus.counting import LAST_SENTENCE, Selection
from colloc_duck.errors import CollocError, counted
from colloc_duck.lookup.cql_hits import find_hits
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.wordlist import find_tags, find_unit
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session

SLICE_TOKENS = 16_000_000  # Bounds the memory, and keeps the hash table near the processor.


def window(
    session: Session,
    scope: Scope,
    query: str,
    left: int,
    right: int,
    by: str,
    pos: Sequence[str],
    cross_sentences: bool,
    punctuation: bool,
) -> Excerpt:
    """Collocates by the first measure, with their counts, and their frequency at each position from L5 to R5."""
    corpus = scope.corpus
    corpus.require_tokens("a window")
    if not left + right:
        raise CollocError(f"The span is empty. Raise {option('left')} or {option('right')}.")
    scope.require_measures("a window")
    tags = find_tags(session, [corpus], pos)
    unit = find_unit(session, [corpus], by, punctuation or "PUNCT" in tags)
    hits = find_hits(session, corpus, query)
    offsets = [offset for offset in range(-left, right + 1) if offset]
    values = scope.values | {"left": left, "right": right, "offsets": offsets, "unit": unit, "tags": tags}
    session.run("lookup/window_parts.sql", offsets=offsets)
    starts = [first for (first,) in session.rows("lookup/window_slices.sql", size=SLICE_TOKENS, **values)]
    for first, following in pairwise([*starts, LAST_SENTENCE]):
        part = Selection(first, following - 1)
        session.run(
            "lookup/window_counts.sql",
            selection=part,
            single_tokens=hits.longest == 1,
            cross=cross_sentences,
            **values,
        )
    hidden = session.value("lookup/window_table.sql", **values)
    rows = session.table("lookup/window_scores.sql", **values)

    page = Excerpt.counted(rows, "collocate")
    page.notices[:0] = [
        f"{counted(hits.total, 'hit')}. Spans of {left} left and {right} right stop at the end of a "
        f"{'document' if cross_sentences else 'sentence'}. Punctuation takes up a place, "
        + ("and is counted." if unit.punctuation else f"but is not counted; see {option('punctuation')}."),
        *hits.notices,
        *scope.left_out(hidden, "collocate"),
    ]
    return page
