"""Turns the words and links of batches into small integers, in the order in which they first appear."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of, numbers_of, table_of
from colloc_duck.ingest import bits
from colloc_duck.ingest.batch import PADDING, Batch
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.spelling import Spelling

_LOOK_AHEAD = 24


class Codebook:
    """A hash table that gives each key a code, and counts how often it is asked for."""

    def __init__(self) -> None:
        self.size = 0
        self._table = np.zeros(0, np.int64)  # Each key, and beside it its number from 1, so that memory is read once.
        self._codes, self._counts = np.zeros(0, np.int32), np.zeros(0, np.int64)

    def encode(self, keys: np.ndarray, new_codes: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Each key's code. `new_codes` gives those of new keys, from the places where they first stand."""
        if 3 * (self.size + len(keys)) > len(self._table):
            self._grow(self.size + len(keys))
        numbers, fresh = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
        known, self.size = self.size, _number(self._table, self.size, keys, numbers, fresh)
        if self.size > known:
            self._codes[known : self.size] = new_codes(fresh[: self.size - known])
        _translate(numbers, self._codes, self._counts)
        return numbers

    def counts(self) -> pa.Table:
        return table_of(word=self._codes[: self.size], frequency=self._counts[: self.size])

    def _grow(self, size: int) -> None:
        keys = np.empty(self.size + 1, np.int64)
        keys[self._table[1::2]] = self._table[::2]
        self._table = np.zeros(1 << (4 * size).bit_length(), np.int64)
        _number(self._table, 0, keys[1:], np.empty(self.size, np.int32), np.empty(self.size, np.int64))
        more = (0, len(self._table) // 3 - len(self._codes))
        self._codes, self._counts = np.pad(self._codes, more), np.pad(self._counts, more)


class Vocabulary:
    """The words and links of one corpus. Those that are not stored yet are handed to `add_words` and `add_links`."""

    def __init__(
        self,
        words: pa.Table,
        links: pa.Table,
        add_words: Callable[[pa.Table], object],
        add_links: Callable[[pa.Table], object],
    ) -> None:
        self._add_words, self._add_links = add_words, add_links
        self._words, self._links = Codebook(), Codebook()
        # Words as files have them, so that each is spelled only once.
        self._unspelled: dict[Spelling | None, Codebook] = defaultdict(Codebook)
        word_codes, link_codes = numbers_of(words["word"], pa.int64()), numbers_of(links["link"], pa.int64())
        self._next_word, self._next_link = (int(codes.max(initial=-1)) + 1 for codes in (word_codes, link_codes))
        if len(word_codes):
            self._words.encode(_keys(words["entry"]), word_codes.take)
        if len(link_codes):
            _link_keys(
                keys := _keys(links["deprel"]),
                *(numbers_of(links[name], pa.int64()) for name in ("id", "head", "space")),
            )
            self._links.encode(keys, link_codes.take)

    def words(self, batch: Batch) -> np.ndarray:
        def spelled(places: np.ndarray) -> np.ndarray:
            entries = batch.tokens.words(places)
            if batch.spelling:
                entries = array_of(batch.spelling(entries.to_pylist()), pa.string()).cast(pa.large_string())
            return self._words.encode(_keys(entries), lambda fresh: self._enter_words(entries, fresh))

        return self._unspelled[batch.spelling].encode(batch.tokens.word_keys, spelled)

    def _enter_words(self, entries: pa.Array, places: np.ndarray) -> np.ndarray:
        codes = np.arange(self._next_word, self._next_word + len(places), dtype=np.int32)
        self._next_word += len(places)
        fresh = entries if len(places) == len(entries) else entries.take(array_of(places))
        self._add_words(table_of(word=codes, entry=fresh))
        return codes

    def links(self, batch: Batch) -> np.ndarray:
        def enter(places: np.ndarray) -> np.ndarray:
            codes = np.arange(self._next_link, self._next_link + len(places), dtype=np.int32)
            self._next_link += len(places)
            self._add_links(batch.tokens.links(places).append_column("link", array_of(codes)))
            return codes

        return self._links.encode(batch.tokens.link_keys, enter)

    def word_counts(self) -> pa.Table:
        """How often each word has been coded. One may have several rows."""
        return pa.concat_tables(book.counts() for book in self._unspelled.values())


def _keys(texts: pa.Array | pa.ChunkedArray) -> np.ndarray:
    keys = []
    for chunk in getattr(texts, "chunks", [texts]):
        _, offsets, data = chunk.cast(pa.large_string()).buffers()
        bounds = np.frombuffer(offsets, np.int64)[chunk.offset : chunk.offset + len(chunk) + 1].copy()
        keys.append(np.empty(len(chunk), np.int64))
        _digests(np.frombuffer(b"".join([data, PADDING]), np.uint8), bounds, keys[-1])
    return np.concatenate(keys)


@inlined
def link_key(label: int, id: int, head: int, space_after: int) -> int:
    """The hash of what a token has besides its word, from that of its label."""
    return bits.mix(label, id << 32 | (head + 1) << 1 | space_after)


@in_place
def _link_keys(labels: np.ndarray, ids: np.ndarray, heads: np.ndarray, spaces: np.ndarray) -> None:
    for link in range(len(labels)):
        labels[link] = link_key(labels[link], ids[link], heads[link], spaces[link])


@in_place
def _digests(text: np.ndarray, bounds: np.ndarray, keys: np.ndarray) -> None:
    for index in range(len(keys)):
        keys[index] = bits.digest(text, bounds[index], bounds[index + 1], 0)


@in_place
def _number(table: np.ndarray, size: int, keys: np.ndarray, numbers: np.ndarray, fresh: np.ndarray) -> int:
    """Give each key its number, list the places of the new ones, and return how many keys the table then has."""
    known, slots = size, len(table) - 2
    for place in range(len(keys)):
        bits.prefetch(table, keys[min(place + _LOOK_AHEAD, len(keys) - 1)] & slots)
        slot = keys[place] & slots
        while table[slot + 1] and table[slot] != keys[place]:
            slot = (slot + 2) & slots
        if not table[slot + 1]:
            fresh[size - known] = place
            size += 1
            table[slot], table[slot + 1] = keys[place], size
        numbers[place] = table[slot + 1] - 1
    return size


@in_place
def _translate(numbers: np.ndarray, codes: np.ndarray, counts: np.ndarray) -> None:
    for place in range(len(numbers)):
        counts[numbers[place]] += 1
        numbers[place] = codes[numbers[place]]
