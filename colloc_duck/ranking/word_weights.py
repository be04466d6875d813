"""Reduces a learned ranker to a weight for each word, and keeps the stored weights current."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import table_of
from colloc_duck.ranking.models import Model, models, stored_arrays
from colloc_duck.ranking.semantics import SHARED, word_terms
from colloc_duck.ranking.vectors import embedding_in, slot_vectors, vector_column
from colloc_duck.warehouse.corpora import Corpus, corpora
from colloc_duck.warehouse.lexicons import ratings_of, refresh_ratings
from colloc_duck.warehouse.session import Session

_BATCH = 20_000
_WRITTEN_CORPUS = re.compile(
    r"\b(?:into|update|delete\s+from|table(?:\s+if\s+exists)?)\s+(?:warehouse\.)?coded_(\d+)\."
)


@dataclass(frozen=True)
class Counts:
    """Where some candidates are counted."""

    pairs: str | None
    """A table like the view `pairs`. Without one, the candidates are counted among themselves."""
    language: str | None
    relations: list[str]
    """Those that the ranker has labels for. Only they describe a word, so that other grammars change nothing."""
    ratings: pa.Table
    """The language's lexicon, which may be empty."""


def refresh_word_weights(session: Session) -> None:
    """At the end of a write, weigh the words whose pairs, model, vectors or lexicon it has changed."""
    refresh_ratings(session)
    written = {int(number) for statement in session.history for number in _WRITTEN_CORPUS.findall(statement)}
    for name, corpus_id, fingerprint in session.rows("ranking/outdated.sql", written=list(written)):
        model, corpus = models(session)[name], next(each for each in corpora(session) if each.id == corpus_id)
        counts = corpus_counts(session, corpus, model)
        state = {"model": name, "corpus_id": corpus_id, "fingerprint": fingerprint}
        session.run("ranking/stale_lemmas.sql", **state)
        if session.value("select count(*) from stale_lemmas"):
            session.run("ranking/slots.sql", stale=True, **vars(counts))
            weigh_vectors(session, model)
            session.run("ranking/store_word_weights.sql", **state, **vars(counts))
        session.run("ranking/record_weighed.sql", **state)


def corpus_counts(session: Session, corpus: Corpus, model: Model) -> Counts:
    session.run("ranking/corpus_pairs.sql", corpus=corpus)
    return Counts("corpus_pairs", corpus.language, model.relations, ratings_of(session, corpus.language))


def weigh_vectors(session: Session, model: Model) -> None:
    """Fill the table `vector_terms` for the words in the table `slots`."""
    session.run("ranking/vector_terms.sql")
    if not (embedding := embedding_in(session, model.space)):
        return
    arrays = stored_arrays(session, model)
    roles = session.rows("select relation, side, min(slot), max(slot) + 1 from slots group by all")
    for relation, side, first, end in roles:
        own = [arrays[name] for name in (relation, SHARED) if name in arrays and relation in model.relations]
        for start in range(first, end, _BATCH) if own else ():
            slots = range(start, min(start + _BATCH, end))
            vectors = slot_vectors(session, embedding, slots)
            weights, factors = zip(*(word_terms(each, side, vectors) for each in own), strict=True)
            terms = table_of(slot=np.array(slots), weight=sum(weights), factors=vector_column(np.hstack(factors)))
            session.run("insert into vector_terms from new_terms", new_terms=terms)
