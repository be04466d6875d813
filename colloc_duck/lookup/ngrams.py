"""N-grams, and frames with one open slot. NumPy lays the places out, and sql/units/gram*.sql counts them.

Lengths are counted from the shortest up, since a sequence cannot be commoner than any of its parts (Agrawal and
Srikant 1994). Only places whose parts were common enough are handed to SQL.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import numbers_of, table_of
from colloc_duck.corpus.counting import EVERYTHING, Selection, slices
from colloc_duck.corpus.running_text import RunningText, by_code
from colloc_duck.errors import CollocError
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.wordlist import find_unit
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

LONGEST = 8
BYTES_A_TOKEN = 70
# The Nth commonest n-gram mostly occurs more than once in N times so many tokens.
TOKENS_A_ROW = 1000
_SIEVE_BITS = 25


def find_lengths(n: int | str, frames: bool) -> range:
    """The lengths that a user writes as 3 or as 3-5."""
    least = 3 if frames else 2
    found = re.fullmatch(r"\s*([0-9])\s*(?:[-–]\s*([0-9])\s*)?", str(n))
    if not found or not least <= int(found[1]) <= int(found[2] or found[1]) <= LONGEST:
        raise CollocError(
            f"{option('n')} is {n!r:.40}, but must be a length from {least} to {LONGEST}, or a range such as 3-5."
        )
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def ngrams(session: Session, scope: Scope, lengths: range, by: str, frames: bool, fragments: bool) -> Result:
    """N-grams by the first measure, with their `frequency` and `documents`."""
    corpus = scope.corpus
    corpus.require_tokens("n-grams")
    if models := [each.name for each in scope.rankings if each.is_model]:
        raise CollocError(f"{models[0]} is a model, which ranks pairs in relations. Name a measure for n-grams.")
    session.run("units/gram_items.sql", corpus=corpus, unit=find_unit(session, [corpus], by, punctuation=False))
    text = lru_cache(1)(partial(_laid_out, session, corpus))
    least = floor = max(scope.min_freq, scope.min_docs, 1)
    if scope.top and scope.rankings[0].name == "frequency":
        # The head of a frequency list is the same under any threshold that leaves enough rows.
        floor = max(least, corpus.tokens // (scope.top * TOKENS_A_ROW))
    while True:
        _count(session, corpus, text, lengths, frames, floor)
        rows = session.table("units/gram_rows.sql", lengths=lengths, frames=frames, fold=not fragments, **scope.values)
        page = Excerpt.counted(rows, "frame" if frames else "n-gram")
        if floor == least:
            return Result(rows.drop_columns("total"), page.notices or [_nothing()] * (not page.total))
        if page.total > len(rows):
            notice = f"The first {len(rows):,}; see {option('top')} and {option('top', None)}."
            return Result(rows.drop_columns("total"), [notice])
        floor = max(least, floor // 8)


def _nothing() -> str:
    return f"Nothing of this length recurs often enough; see {option('min_freq')} and {option('min_docs')}."


def _laid_out(session: Session, corpus: Corpus, part: Selection) -> tuple[np.ndarray, np.ndarray]:
    """Each place's item and document. Punctuation, and a place before and after each sentence, have the item 0."""
    codes = session.value("select max(word) + 1 from {{ corpus }}.words", corpus=corpus)
    items = by_code(session.table("select unnest(words) as word, code from gram_items"), codes)["code"]
    sentences = session.table("count/sentences.sql", corpus=corpus, selection=part, only_tokens=None)
    text = RunningText.of(sentences, session.table("units/gram_tokens.sql", corpus=corpus, selection=part), gap=1)
    return np.pad(items[text.word], (0, LONGEST)), text.document.repeat(text.length + 1)


def _count(
    session: Session,
    corpus: Corpus,
    text: Callable[[Selection], tuple[np.ndarray, np.ndarray]],
    lengths: range,
    frames: bool,
    floor: int,
) -> None:
    """Fill `grams` with what occurs `floor` times: the n-grams or the frames, and the shorter n-grams in them."""
    common = session.value("units/grams.sql", floor=floor)
    sieves = {}
    plain = [(n, None) for n in range(2, lengths[-1] + 1 - 2 * frames)]
    for n, slot in plain + [(n, slot) for n in lengths for slot in range(1, n - 1) if frames]:
        # Where two parts begin and end: all but the last and all but the first word, or the two sides of the slot.
        parts = [(0, n - 1), (1, n)] if slot is None else [(0, slot), (slot + 1, n)]
        for size in {end - start for start, end in parts} - sieves.keys():
            sieves[size] = _sieve(session, size)
        fixed = [offset for offset in range(n) if offset != slot]
        bits = max(common.bit_length(), 1)
        values = {"fixed": fixed, "n": n, "slot": slot, "bits": bits, "listed": n in lengths and bool(slot) == frames}
        session.run("units/gram_places.sql", **values)
        for part in slices(session, corpus, EVERYTHING, f"Counting {n}-grams", BYTES_A_TOKEN):
            items, documents = text(part)
            columns = [items[offset : offset + len(documents)] for offset in range(n)]
            possible = columns[slot] > 0 if slot else np.ones(len(documents), bool)
            for start, end in parts:
                possible &= sieves[end - start][_bucket(columns[start:end])]
            starts = np.flatnonzero(possible)
            named = {f"item_{offset}": column[starts] for offset, column in enumerate(columns)}
            laid_out = table_of(document=documents[starts], **named)
            session.run("units/gram_add_places.sql", laid_out=laid_out, common=common, **values)
        session.run("units/gram_count.sql", floor=floor, **values)


def _sieve(session: Session, n: int) -> np.ndarray:
    """True in the bucket of each common n-gram. A rare one that shares a bucket only gets counted in vain."""
    found: pa.Table = session.table("select unnest(codes) as code from grams where len(codes) = $n and slot = 0", n=n)
    sieve = np.zeros(1 << _SIEVE_BITS, bool)
    sieve[_bucket(list(numbers_of(found["code"]).reshape(-1, n).T))] = True
    return sieve


def _bucket(columns: Sequence[np.ndarray]) -> np.ndarray:
    """Knuth's multiplicative hash of each row."""
    hashed = np.zeros(len(columns[0]), np.uint32)
    for column in columns:
        hashed += column.view(np.uint32)
        hashed *= 2_654_435_761
    hashed >>= 32 - _SIEVE_BITS
    return hashed
