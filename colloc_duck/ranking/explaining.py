"""Says why a learned ranker, or collocability where the model is None, scores a pair as it does."""

from colloc_duck.errors import CollocError
from colloc_duck.output.result import Result
from colloc_duck.ranking.models import LEARNED, Model
from colloc_duck.ranking.word_weights import corpus_counts, weigh_vectors
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.rankings import require_rated
from colloc_duck.warehouse.session import Session


def explain_pair(
    session: Session, model: Model | None, corpus: Corpus, base: str, collocate: str, relations: list[int] | None
) -> Result:
    """The terms whose sum is the pair's log odds, in each relation that it occurs in."""
    if model and model.kind != LEARNED:
        raise CollocError(
            f"{model.name} is of the kind {model.kind}, whose scores are no sum of parts. Train a {LEARNED}."
        )
    values = {"corpus": corpus, "base": base, "collocate": collocate, "chosen": relations}
    pairs = session.table("ranking/find_pair.sql", **values)
    if not len(pairs):
        raise CollocError(
            f"Corpus {corpus.name!r} has no pair of the base {base!r} and the collocate {collocate!r}. "
            "Give both as lemmas, with the base first."
        )
    if model is None:
        require_rated(session, corpus)
        return session.result("lexicon/explain.sql", found=pairs, language=corpus.language)
    counts = corpus_counts(session, corpus, model)
    session.run("ranking/to_rank.sql", given_pairs=pairs)
    session.run("ranking/slots.sql", stale=False, **vars(counts))
    weigh_vectors(session, model)
    return session.result("ranking/explain.sql", model=model.name, **vars(counts))
