"""Reduces a learned ranker to a weight for each word, and keeps the stored weights current."""

import numpy as np
import polars as pl

from colloc_duck.ranking.features import Sample
from colloc_duck.ranking.models import LEARNED, Model, models, stored_arrays
from colloc_duck.ranking.semantics import word_terms
from colloc_duck.ranking.vectors import embedding_in, slot_vectors
from colloc_duck.warehouse.corpora import Corpus, corpora
from colloc_duck.warehouse.session import Session

_BATCH = 50_000


def refresh(session: Session) -> None:
    """Weigh each corpus's words again for every model that their counts or vectors have changed under."""
    learned = [model for model in models(session).values() if model.kind == LEARNED]
    done = set(session.rows("from coded.weighed"))
    for corpus in corpora(session) if learned else ():
        counts = session.value("ranking/fingerprint.sql", corpus=corpus)
        for model in learned:
            embedding = embedding_in(session, model.space)
            state = {"model": model.name, "corpus_id": corpus.id}
            fingerprint = f"{counts} {embedding and embedding.updated_at}"
            if (*state.values(), fingerprint) in done:
                continue
            session.run("ranking/start_weighing.sql", fingerprint=fingerprint, **state)
            sample = corpus_sample(session, corpus, model)
            session.run("ranking/slots.sql", wanted=sample.pairs, **vars(sample))
            weigh(session, model, sample, corpus)


def corpus_sample(session: Session, corpus: Corpus, model: Model) -> Sample:
    session.run("ranking/corpus_pairs.sql", corpus=corpus)
    return Sample("corpus_pairs", corpus.language, model.relations)


def weigh(session: Session, model: Model, sample: Sample, corpus: Corpus | None = None) -> None:
    """Weigh the words in the table `slots`: for a corpus to keep, or else into the table `listed_weights`."""
    target, corpus_id = ("coded.word_weights", corpus.id) if corpus else ("listed_weights", 0)
    session.run("create or replace temp table listed_weights as from coded.word_weights limit 0")
    session.run("create or replace temp table slot_vector_terms (slot bigint, weight double, factors float[])")
    if embedding := embedding_in(session, model.space):
        arrays = stored_arrays(session, model)
        roles = session.rows("select relation, side, min(slot), max(slot) + 1 from slots group by all")
        for relation, side, first, end in roles:
            for start in range(first, end if relation in arrays else 0, _BATCH):
                slots = range(start, min(start + _BATCH, end))
                weights, factors = word_terms(arrays[relation], side, slot_vectors(session, embedding, slots))
                terms = pl.DataFrame({"slot": np.array(slots), "weight": weights, "factors": factors})
                terms = terms.with_columns(
                    pl.when(pl.Series(np.any(factors, axis=1))).then(pl.col("factors").arr.to_list())
                )
                session.run("insert into slot_vector_terms from new_terms", new_terms=terms)
    session.run("ranking/weigh.sql", model=model.name, target=target, corpus_id=corpus_id, **vars(sample))
