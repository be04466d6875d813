"""Converts the trees of a batch whose labels are of another scheme than UD's."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of, numbers_of, table_of
from colloc_duck.ingest.batch import Batch
from colloc_duck.ingest.codebook import keys_of, link_keys
from colloc_duck.ingest.columns import WORD
from colloc_duck.ingest.labels import to_ud
from colloc_duck.ingest.spelling import join_cells, split_cells, texts_of


@dataclass
class _Converted:
    entries: pa.Array
    table: pa.Table
    word_keys: np.ndarray
    link_keys: np.ndarray

    def words(self, places: np.ndarray) -> pa.Array:
        return self.entries.take(array_of(places))

    def links(self, places: np.ndarray) -> pa.Table:
        return self.table.take(array_of(places))


def relabelled(batch: Batch, scheme: str) -> Batch:
    """The batch with UD's heads and labels. A sentence in which some word has no head stays as it is."""
    places = np.arange(batch.lengths.sum())
    form, lemma, upos, xpos, *rest = split_cells(batch.entries(places), len(WORD))
    links = batch.tokens.links(places)
    heads, labels, tags, fine = (each.to_pylist() for each in (links["head"], links["deprel"], upos, xpos))
    pairs = zip(form.to_pylist(), lemma.to_pylist(), strict=True)
    lemmas = [(word if given == "_" else given).lower() for word, given in pairs]
    for end, length in zip(batch.lengths.cumsum().tolist(), batch.lengths.tolist(), strict=True):
        if min(heads[at := slice(end - length, end)]) >= 0:
            heads[at], labels[at], tags[at] = to_ud(scheme, heads[at], labels[at], tags[at], lemmas[at], fine[at])
    ids, spaces = numbers_of(links["id"]), numbers_of(links["space_after"]).view(bool)
    new_heads, new_labels = np.array(heads, np.int32), texts_of(labels)
    link_keys(keys := keys_of(new_labels), ids, new_heads, spaces)
    entries = join_cells(form, lemma, texts_of(tags), xpos, *rest)
    table = table_of(id=ids, head=new_heads, deprel=new_labels, space_after=spaces)
    return replace(batch, tokens=_Converted(entries, table, keys_of(entries), keys), spelling=None)
