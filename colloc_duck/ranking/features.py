"""Candidates with everything that a ranker may know about them. sql/ranking/ defines the features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.ingest.tables import column_key
from colloc_duck.ranking.vectors import Embedding, slot_vectors
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.session import Session

PAIR = ("relation", "base", "base_pos", "collocate", "collocate_pos")
COLUMN = "column "


@dataclass(frozen=True)
class Sample:
    """Where some candidates are counted: a table of pairs, and its language."""

    pairs: str
    language: str | None
    relations: list[str]
    """Those that the ranker has labels for. Only they describe a word, so that other grammars change nothing."""


@dataclass
class Examples:
    """The candidates of some golds, one after another. A slot is one word on one side of one relation."""

    rows: pl.DataFrame
    """PAIR, any `label`, and the places of the two slots: `base_slot` and `collocate_slot`."""
    numbers: pl.DataFrame
    """Each row's association measures, and its list's own numbers under COLUMN + key; null where unknown."""
    slots: pl.DataFrame
    """relation, side, lemma, pos, marginal."""
    features: pl.DataFrame
    """slot, family, feature, amount."""
    vectors: np.ndarray | None
    """A row for each slot; zeros for a word without a vector."""

    @property
    def labels(self) -> np.ndarray:
        return self.rows["label"].to_numpy()

    def slots_of(self, side: str) -> np.ndarray:
        return self.rows[f"{side}_slot"].to_numpy()

    def by_relation(self) -> dict[str, np.ndarray]:
        """The places of each relation's rows."""
        groups = self.rows.with_row_index().group_by("relation").agg("index").sort("relation")
        return {relation: np.array(places) for relation, places in groups.iter_rows()}

    def vector_notice(self, embedding: Embedding | None) -> list[str]:
        """Which vectors there are, and how many words lack one."""
        if embedding is None or self.vectors is None:
            return []
        words, missing = (
            self.slots["lemma"].n_unique(),
            self.slots["lemma"].filter(~np.any(self.vectors, axis=1)).n_unique(),
        )
        lack = f"{missing:,} of {words:,} words have none, and count as average" if missing else "every word has one"
        return [f"Using the vectors {embedding.name!r}: {lack}."]


def samples(session: Session, gold: GoldCandidates, relations: Sequence[str]) -> Iterator[tuple[np.ndarray, Sample]]:
    """The places of a gold's rows in each language, while the tables `to_rank` and `slots` hold those rows."""
    frequencies = gold.frequencies()
    frequency = (
        np.ones(len(gold.rows)) if frequencies is None else np.nan_to_num(frequencies).clip(0, 1e15).astype(float)
    )
    rows = pl.DataFrame(gold.rows).with_columns(frequency=frequency).with_row_index("place")
    for (corpus, language), part in rows.group_by("corpus", "language", maintain_order=True):
        sample = Sample("listed_pairs", language, list(relations))
        if corpus is not None:
            sample = Sample(gold.references[corpus], find_corpus(session, corpus).language, list(relations))
        session.run("ranking/to_rank.sql", given_pairs=part.select("place", *PAIR, "frequency"))
        session.run("ranking/slots.sql", wanted="to_rank", **vars(sample))
        yield part["place"].to_numpy(), sample


def own_numbers(gold: GoldCandidates) -> dict[str, np.ndarray]:
    """A list's numeric columns as features. asinh is a logarithm that also takes zero and negative scores."""
    return {COLUMN + column_key(name): np.arcsinh(values.clip(-1e15, 1e15)) for name, values in gold.columns.items()}


def describe(
    session: Session,
    golds: Sequence[GoldCandidates],
    relations: Sequence[str],
    embedding: Embedding | None,
    *,
    word_features: bool = True,
) -> Examples:
    """Work out the features of these golds' candidates. `relations` are those that there are training labels for."""
    rows, numbers, vectors = [], [], []
    slots: list[pl.DataFrame] = []
    features = [pl.DataFrame(schema={"slot": pl.Int64, "family": pl.String, "feature": pl.String, "amount": float})]
    for gold in golds:
        measured = []
        for _, sample in samples(session, gold, relations):
            first = sum(map(len, slots))
            pairs = pl.DataFrame(session.table("ranking/pair_features.sql"))
            measured.append(pairs.with_columns(pl.col("base_slot", "collocate_slot") + first))
            slots.append(pl.DataFrame(session.table("select relation, side, lemma, pos, marginal from slots")))
            if word_features:
                found = pl.DataFrame(session.table("ranking/word_features.sql", **vars(sample)))
                features.append(found.with_columns(pl.col("slot") + first))
            if embedding:
                vectors.append(slot_vectors(session, embedding, range(len(slots[-1]))))
        pairs = pl.concat(measured).sort("place").drop("place")
        rows.append(
            pl.DataFrame(gold.rows).select(*PAIR, pl.col("^label$"), *pairs.select("base_slot", "collocate_slot"))
        )
        numbers.append(pairs.drop("base_slot", "collocate_slot").with_columns(**own_numbers(gold)).fill_nan(None))
    return Examples(
        pl.concat(rows, how="vertical_relaxed"),
        pl.concat(numbers, how="diagonal"),
        pl.concat(slots),
        pl.concat(features).sort("slot", "family", "feature"),
        np.concatenate(vectors) if embedding else None,
    )


def relations_of(golds: Sequence[GoldCandidates]) -> list[str]:
    return sorted({relation for gold in golds for relation in gold.rows["relation"].to_pylist()})
