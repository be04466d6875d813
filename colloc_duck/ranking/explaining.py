"""Says why a learned ranker scores a pair as it does."""

import polars as pl

from colloc_duck.errors import CollocError
from colloc_duck.output.result import Result
from colloc_duck.ranking.models import LEARNED, Model
from colloc_duck.ranking.word_weights import corpus_sample, weigh
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session


def explain_pair(
    session: Session, model: Model, corpus: Corpus, base: str, collocate: str, relations: list[int] | None
) -> Result:
    """The terms whose sum is the pair's log odds, in each relation that it occurs in."""
    if model.kind != LEARNED:
        raise CollocError(
            f"{model.name} is of the kind {model.kind}, whose scores are no sum of parts. Train a {LEARNED}."
        )
    values = {"corpus": corpus, "base": base, "collocate": collocate, "chosen": relations}
    pairs = pl.DataFrame(session.table("ranking/find_pair.sql", **values))
    if pairs.is_empty():
        raise CollocError(
            f"Corpus {corpus.name!r} has no pair of the base {base!r} and the collocate {collocate!r}. "
            "Give both as lemmas, with the base first."
        )
    sample = corpus_sample(session, corpus, model)
    session.run("ranking/to_rank.sql", given_pairs=pairs)
    session.run("ranking/slots.sql", wanted="to_rank", **vars(sample))
    weigh(session, model, sample)
    return session.result("ranking/explain.sql", model=model.name, **vars(sample))
