"""Turns the words and links of batches into small integers, in the order in which they first appear."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of, numbers_of, table_of
from colloc_duck.ingest import bits
from colloc_duck.ingest.batch import PADDING, Batch
from colloc_duck.ingest.compiled import in_place
from colloc_duck.ingest.spelling import Spelling

_LOOK_AHEAD = 24
# All that is known of a key lies together, so that memory is read once. A slot is free while its count is 0.
_SLOT = np.dtype([("key", np.int64), ("code", np.int32), ("count", np.uint32)])


class Codebook:
    """A hash table that gives each key a code, and counts how often it is asked for."""

    def __init__(self) -> None:
        self.size, self._table = 0, np.zeros(0, _SLOT)

    def encode(self, keys: np.ndarray, new_codes: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Each key's code. `new_codes` gives those of new keys, from the places where they first stand."""
        if 3 * (self.size + len(keys)) >= 2 * len(self._table):
            self._grow(self.size + len(keys))
        codes, places, slots = self._look_up(keys)
        if len(places):
            self.size += len(places)
            self._table["code"][slots] = fresh = new_codes(places)
            waiting = np.flatnonzero(codes < 0)
            codes[waiting] = fresh[~codes[waiting]]
        return codes

    def counts(self) -> pa.Table:
        used = self._table[self._table["count"] > 0]
        return table_of(word=used["code"], frequency=used["count"].astype(np.int64))

    def _look_up(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        codes, fresh = np.empty(len(keys), np.int32), np.empty((2, len(keys)), np.int64)
        places, slots = fresh[:, : _look_up(self._table, keys, codes, *fresh)]
        return codes, places, slots

    def _grow(self, size: int) -> None:
        used = self._table[self._table["count"] > 0]
        used = used[np.argsort(used["count"] < 16, kind="stable")]  # Frequent keys get the slots that are tried first.
        self._table = np.zeros(1 << (3 * size).bit_length(), _SLOT)
        self._table[self._look_up(used["key"].copy())[2]] = used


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
            self._words.encode(keys_of(words["entry"]), word_codes.take)
        if len(link_codes):
            keys = keys_of(links["deprel"])
            ids, heads = (numbers_of(links[name], pa.int32()) for name in ("id", "head"))
            link_keys(keys, ids, heads, numbers_of(links["space"], pa.int8()).view(bool))
            self._links.encode(keys, link_codes.take)

    def words(self, batch: Batch) -> np.ndarray:
        def spelled(places: np.ndarray) -> np.ndarray:
            entries = batch.entries(places)
            return self._words.encode(keys_of(entries), lambda fresh: self._enter_words(entries, fresh))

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


def keys_of(texts: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """The hash of each text."""
    keys = []
    for chunk in getattr(texts, "chunks", [texts]):
        _, offsets, data = chunk.cast(pa.large_string()).buffers()
        bounds = np.frombuffer(offsets, np.int64)[chunk.offset : chunk.offset + len(chunk) + 1].copy()
        keys.append(np.empty(len(chunk), np.int64))
        _digests(np.frombuffer(b"".join([data, PADDING]), np.uint8), bounds, keys[-1])
    return np.concatenate(keys)


@in_place
def link_keys(labels: np.ndarray, ids: np.ndarray, heads: np.ndarray, spaces: np.ndarray) -> None:
    """Turn the hash of each token's label into that of all it has besides its word."""
    for link in range(len(labels)):
        labels[link] = bits.mix(labels[link], np.int64(ids[link]) << 32 | (heads[link] + 1) << 1 | spaces[link])


@in_place
def _digests(text: np.ndarray, bounds: np.ndarray, keys: np.ndarray) -> None:
    for index in range(len(keys)):
        keys[index] = bits.short_digest(text, bounds[index], bounds[index + 1])


@in_place
def _look_up(table: np.ndarray, keys: np.ndarray, codes: np.ndarray, places: np.ndarray, slots: np.ndarray) -> int:
    """Count the keys and note their codes. The n-th new key gets the code ~n. Return how many are new."""
    fresh, mask = 0, len(table) - 1
    for place in range(len(keys)):
        bits.prefetch(table, keys[np.uintp(min(place + _LOOK_AHEAD, len(keys) - 1))] & mask)
        key = keys[place]
        slot = key & mask
        while table[np.uintp(slot)].key != key and table[np.uintp(slot)].count:
            slot = (slot + 1) & mask
        entry = table[np.uintp(slot)]
        if not entry.count:
            entry.key, entry.code, places[fresh], slots[fresh] = key, ~fresh, place, slot
            fresh += 1
        entry.count += 1
        codes[place] = entry.code
    return fresh
