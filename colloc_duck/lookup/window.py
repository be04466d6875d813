"""The collocates within a span of a query's hits, with Evert's (2008) contingency table for surface co-occurrence."""

from collections.abc import Sequence
from itertools import pairwise

from colloc_duck.corpus.counting import LAST_SENTENCE, Selection
from colloc_duck.errors import CollocError, counted
from colloc_duck.grammars.loader import MAX_WINDOW
from colloc_duck.lookup.concordance import Page
from colloc_duck.lookup.cql_hits import find_hits
from colloc_duck.lookup.wordlist import find_tags, find_unit
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.rankings import find_rankings
from colloc_duck.warehouse.session import Session

DEFAULT_MEASURE = "log_likelihood"
SLICE_TOKENS = 16_000_000  # Bounds the memory, and keeps the hash table near the processor.


def window(
    session: Session,
    corpus: Corpus,
    query: str,
    *,
    left: int = 5,
    right: int = 5,
    by: str = "lemma",
    pos: Sequence[str] = (),
    cross_sentences: bool = False,
    punctuation: bool = False,
    measures: Sequence[str] = (),
    min_freq: int = 5,
    top: int | None = 100,
) -> Page:
    """Collocates by the first measure, with their counts, and their frequency at each position from L5 to R5."""
    corpus.require_tokens("a window")
    if not (0 <= left <= MAX_WINDOW and 0 <= right <= MAX_WINDOW and left + right):
        raise CollocError(f"--left and --right go from 0 to {MAX_WINDOW} words, and one must be above 0.")
    rankings = find_rankings(session, measures or [DEFAULT_MEASURE])
    if models := [each.name for each in rankings if each.is_model]:
        raise CollocError(f"{models[0]} is a model, which ranks pairs in relations. Name a measure for a window.")
    tags = find_tags(session, [corpus], pos)
    unit = find_unit(session, [corpus], by, punctuation or "PUNCT" in tags)
    hits = find_hits(session, corpus, query)
    offsets = [offset for offset in range(-left, right + 1) if offset]
    values = {"corpus": corpus, "left": left, "right": right, "offsets": offsets, "unit": unit, "tags": tags}
    starts = [first for (first,) in session.rows("lookup/window_slices.sql", size=SLICE_TOKENS, **values)]
    for first, following in pairwise([*starts, LAST_SENTENCE]):
        part = Selection(first, following - 1)
        session.run(
            "lookup/window_counts.sql",
            selection=part,
            single_tokens=hits.single_tokens,
            cross=cross_sentences,
            **values,
        )
    hidden = session.value("lookup/window_table.sql", min_freq=min_freq, **values)
    rows = session.table("lookup/window_scores.sql", rankings=rankings, min_freq=min_freq, top=top, **values)

    page = Page.counted(rows, "collocate")
    page.notices[:0] = [
        f"{counted(hits.count(session), 'hit')}. Spans of {left} left and {right} right stop at the end of a "
        f"{'document' if cross_sentences else 'sentence'}. Punctuation takes up a place, "
        + ("and is counted." if unit.punctuation else "but is not counted; see --punctuation."),
        *hits.notices,
        *[f"Left out {counted(hidden, 'collocate')} seen fewer than {min_freq} times; see --min-freq."] * bool(hidden),
    ]
    return page
