"""N-grams, and frames with one open slot. NumPy lays the places out, and sql/units/gram*.sql counts them.

Lengths are counted from the shortest up, since a sequence cannot be commoner than any of its parts (Agrawal and
Srikant 1994). Only places whose parts were common enough are handed to SQL.
"""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import numbers_of, table_of
from colloc_duck.corpus.counting import EVERYTHING, Selection, slices
from colloc_duck.corpus.running_text import RunningText, by_code
from colloc_duck.errors import CollocError
from colloc_duck.lookup.behind import add_word_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.cql_hits import start_hits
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
SPELLING_TOKENS = 300_000


class NGrams(Result):
    """`items` has each row's words, any of which may have a space in it. An open slot is empty."""

    def __init__(self, rows: pa.Table, notices: Iterable[str]) -> None:
        super().__init__(rows.drop_columns(["total", "items"]), notices)
        self.items = rows["items"]


def find_lengths(n: int | str, frames: bool) -> range:
    """The lengths that a user writes as 3 or as 3-5."""
    least = 3 if frames else 2
    found = re.fullmatch(r"\s*([0-9])\s*(?:[-–]\s*([0-9])\s*)?", str(n))
    if not found or not least <= int(found[1]) <= int(found[2] or found[1]) <= LONGEST:
        raise CollocError(
            f"{option('n')} is {n!r:.40}, but must be a length from {least} to {LONGEST}, or a range such as 3-5."
        )
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def ngrams(
    session: Session, scope: Scope, lengths: range, by: str, frames: bool, fragments: bool, lines: WantedLines | None
) -> Result:
    """N-grams by the first measure, with their `frequency` and `documents`."""
    corpus = scope.corpus
    corpus.require_tokens("n-grams")
    scope.require_measures("n-grams")
    session.run("units/gram_items.sql", corpus=corpus, unit=find_unit(session, [corpus], by, punctuation=False))
    if lines:
        query = "select flatten(list(words)) from gram_items where item = $item or $item = ''"
        start_hits(session)
        add_word_hits(session, corpus, [session.value(query, item=item) or [] for item in lines.row[:LONGEST]])
        return lines.of(session, corpus)
    if worded := by == "form":
        first = session.value("select coalesce(min(position), 0) from {{ corpus }}.tokens", corpus=corpus)
        session.run("units/gram_joints.sql", corpus=corpus, until=first + SPELLING_TOKENS)
    values = scope.values | {"lengths": lengths, "frames": frames, "fold": not fragments, "worded": worded}
    least = floor = max(scope.min_freq, scope.min_docs, 1)
    if scope.top and scope.rankings[0].name == "frequency":
        # The head of a frequency list is the same under any threshold that leaves enough rows.
        floor = max(least, corpus.tokens // (scope.top * TOKENS_A_ROW))
    while True:
        _count(session, corpus, lengths, frames, floor)
        session.run("units/gram_scores.sql", **values)
        rows = session.table("units/gram_rows.sql", **values)
        page = Excerpt.counted(rows, "frame" if frames else "n-gram")
        if floor == least:
            return NGrams(rows, page.notices or [_nothing()] * (not page.total))
        if page.total > len(rows):
            notice = f"The first {len(rows):,}; see {option('top')} and {option('top', None)}."
            return NGrams(rows, [notice])
        floor = max(least, floor // 8)


def _nothing() -> str:
    return f"Nothing of this length recurs often enough; see {option('min_freq')} and {option('min_docs')}."


def _count(session: Session, corpus: Corpus, lengths: range, frames: bool, floor: int) -> None:
    """Fill `grams` with what occurs `floor` times: the n-grams or the frames, and the shorter n-grams in them."""
    common = session.value("units/grams.sql", floor=floor)
    sieves: dict[int, np.ndarray] = {}
    text = None
    plain = [(n, 0) for n in range(2, lengths[-1] + 1 - 2 * frames)]
    opened = [(n, slot) for n in lengths for slot in range(1, n - 1) if frames]
    for n, slot in plain + opened:
        fixed = [offset for offset in range(n) if not slot or offset != slot]
        listed = n in lengths and bool(slot) == frames
        values = {"n": n, "slot": slot, "fixed": fixed, "bits": max(common.bit_length(), 1), "listed": listed}
        session.run("units/gram_places.sql", **values)
        for part in slices(session, corpus, EVERYTHING, f"Counting {n}-grams", BYTES_A_TOKEN):
            if text is None or text.part != part:
                del text  # before the next one is read
                text = _Text(session, corpus, part, common, sieves)
            session.run("units/gram_add_places.sql", laid_out=text.laid_out(n, slot), **values)
        session.run("units/gram_count.sql", floor=floor, **values)
        if not slot and n < lengths[-1]:
            sieves[n] = _sieve(session, n)


class _Text:
    """A slice, with an item at each place. Punctuation, and a place before each sentence, have the item 0."""

    def __init__(
        self, session: Session, corpus: Corpus, part: Selection, common: int, sieves: dict[int, np.ndarray]
    ) -> None:
        words = session.value("select max(word) + 1 from {{ corpus }}.words", corpus=corpus)
        codes = by_code(session.table("select unnest(words) as word, code from gram_items"), words)["code"]
        sentences = session.table("count/sentences.sql", corpus=corpus, selection=part, only_tokens=None)
        text = RunningText.of(sentences, session.table("units/gram_tokens.sql", corpus=corpus, selection=part), gap=1)
        self.part, self.sieves = part, sieves
        self.items, self.documents = codes[text.word], text.document.repeat(text.length + 1)
        self.flags = {1: (self.items > 0) & (self.items <= common)}

    def laid_out(self, n: int, slot: int) -> pa.Table:
        """A row for each place where the n-gram, or the frame that is open at `slot`, may be common."""
        starts = self._starts(n, slot)
        items = {f"item_{offset}": self.items[offset:].take(starts) for offset in range(n)}
        return table_of(document=self.documents.take(starts), **items)

    def _starts(self, n: int, slot: int = 0) -> np.ndarray:
        if not slot:
            return np.flatnonzero(self._common(n - 1)[:-1] & self._common(n - 1)[1:])
        is_filled = self.items[slot:-1] > 0
        return np.flatnonzero(self._common(slot)[: -slot - 1] & is_filled & self._common(n - slot - 1)[slot + 1 :])

    def _common(self, n: int) -> np.ndarray:
        """Whether a common n-gram may start at each place."""
        if n not in self.flags:
            starts, sieve = self._starts(n), self.sieves[n]
            self.flags[n] = np.zeros(len(self.items), bool)
            self.flags[n][starts] = sieve.take(_buckets((self.items[at:].take(starts) for at in range(n)), sieve))
        return self.flags[n]


def _sieve(session: Session, n: int) -> np.ndarray:
    """True in the bucket of each common n-gram. A rare one that shares a bucket only gets counted in vain."""
    found = session.table("select unnest(codes) as code from grams where len(codes) = $n", n=n)
    rows = numbers_of(found["code"]).reshape(-1, n)
    sieve = np.zeros(16 << min(len(rows).bit_length(), 22), bool)
    sieve[_buckets(rows.T, sieve)] = True
    return sieve


def _buckets(columns: Iterable[np.ndarray], sieve: np.ndarray) -> np.ndarray:
    """Knuth's multiplicative hash of each row."""
    hashed: Any = np.uint32(0)
    for column in columns:
        hashed += column.view(np.uint32)
        hashed *= 2_654_435_761
    return hashed >> 33 - len(sieve).bit_length()
