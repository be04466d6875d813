"""A learned ranker's weights for a filtered corpus, which has none stored."""

from colloc_duck.ranking.models import LEARNED, models
from colloc_duck.ranking.word_weights import corpus_counts, weigh_vectors
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session


def weigh_filtered(session: Session, corpus: Corpus, name: str) -> None:
    if (model := models(session)[name]).kind == LEARNED:
        values = {"model": name, "corpus_id": corpus.id, **vars(corpus_counts(session, corpus, model))}
        session.run("ranking/stale_lemmas.sql", fingerprint="", **values)
        session.run("ranking/slots.sql", stale=True, **values)
        weigh_vectors(session, model)
        session.run("subcorpus/filtered_weights.sql", corpus=corpus, **values)
