"""Candidates with everything that a ranker may know about them. sql/ranking/ defines the features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.evaluation.candidates import SIDES, GoldCandidates
from colloc_duck.evaluation.rows import places_by, with_numbers
from colloc_duck.ingest.tables import column_key
from colloc_duck.ranking.collocability import listed_frequencies
from colloc_duck.ranking.vectors import Embedding, slot_vectors
from colloc_duck.ranking.word_weights import Counts
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.lexicons import ratings_of
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

COLUMN = "column "
CLASS_RATING = "class_rating"


@dataclass
class Features:
    """The candidates of some golds, one after another. A slot is one word on one side of one relation."""

    rows: pa.Table
    """Each candidate's language, key, and any `label`."""
    slots: dict[str, np.ndarray]
    """For each side, each row's slot."""
    numbers: dict[str, np.ndarray]
    """Each row's measures, its CLASS_RATING, and its list's own numbers under COLUMN + key; NaN where unknown."""
    words: pa.Table
    """slot, relation, side, lemma, marginal."""
    word_features: pa.Table | None
    """slot, family, feature, amount."""
    vectors: np.ndarray | None
    """A row for each slot; zeros for a word without a vector."""

    @property
    def labels(self) -> np.ndarray:
        return self.rows["label"].to_numpy()

    def vector_notice(self, embedding: Embedding | None) -> list[str]:
        """Which vectors there are, and how many words lack one."""
        if embedding is None or self.vectors is None:
            return []
        lemmas = self.words["lemma"]
        words, missing = len(lemmas.unique()), len(lemmas.filter(~np.any(self.vectors, axis=1)).unique())
        lack = f"{missing:,} of {words:,} words have none, and count as average" if missing else "every word has one"
        return [f"Using the vectors {embedding.name!r}: {lack}."]


def in_slots(session: Session, gold: GoldCandidates, relations: Sequence[str]) -> Iterator[tuple[np.ndarray, Counts]]:
    """The places of a gold's rows in each language, while the tables `to_rank` and `slots` hold those rows."""
    rows = with_numbers(gold.rows.select(KEY)).append_column("frequency", listed_frequencies(gold))
    for (corpus, language), places in places_by(gold.rows, "corpus", "language").items():
        language = language if corpus is None else find_corpus(session, corpus).language
        counts = Counts(gold.references.get(corpus), language, list(relations), ratings_of(session, language))
        session.run("ranking/to_rank.sql", given_pairs=rows.take(places))
        session.run("ranking/slots.sql", stale=False, **vars(counts))
        yield places, counts


def own_numbers(gold: GoldCandidates) -> dict[str, np.ndarray]:
    """A list's numeric columns as features. asinh is a logarithm that also takes zero and negative scores."""
    return {COLUMN + column_key(name): np.arcsinh(values.clip(-1e15, 1e15)) for name, values in gold.columns.items()}


def describe(
    session: Session,
    golds: Sequence[GoldCandidates],
    relations: Sequence[str],
    embedding: Embedding | None,
    *,
    word_features: bool,
) -> Features:
    """Work out the features of these golds' candidates. `relations` are those that there are training labels for."""
    pairs, found, vectors = [], [], []
    words: list[pa.Table] = []
    for gold in golds:
        measured = []
        for _, counts in in_slots(session, gold, relations):
            first = sum(map(len, words))
            measured.append(session.table("ranking/pair_features.sql", first_slot=first))
            words.append(session.table("ranking/slot_words.sql", first_slot=first))
            if word_features:
                found.append(session.table("ranking/word_features.sql", first_slot=first, **vars(counts)))
            if embedding:
                vectors.append(slot_vectors(session, embedding, range(len(words[-1]))))
        pairs.append(pa.concat_tables(measured).sort_by("place").drop_columns("place"))
        for name, values in own_numbers(gold).items():
            pairs[-1] = pairs[-1].append_column(name, array_of(values, pa.float64()))
    every = pa.concat_tables(pairs, promote_options="default")
    numbers = {name: every[name].to_numpy() for name in every.column_names}
    return Features(
        rows_of(golds),
        {side: numbers.pop(f"{side}_slot") for side in SIDES},
        numbers,
        pa.concat_tables(words),
        pa.concat_tables(found) if word_features else None,
        np.concatenate(vectors) if embedding else None,
    )


def rows_of(golds: Sequence[GoldCandidates]) -> pa.Table:
    """The language, key and any label of these golds' candidates."""
    columns = [name for name in ("language", *KEY, "label") if name in golds[0].rows.column_names]
    return pa.concat_tables([gold.rows.select(columns) for gold in golds], promote_options="permissive")


def by_relation(rows: pa.Table) -> dict[str, np.ndarray]:
    """The places of each relation's rows, by name."""
    return {relation: places for (relation,), places in sorted(places_by(rows, "relation").items())}


def relations_of(golds: Sequence[GoldCandidates]) -> list[str]:
    return sorted({relation for gold in golds for relation in gold.rows["relation"].unique().to_pylist()})
