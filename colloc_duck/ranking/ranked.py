"""Lists in a model's order."""

from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from colloc_duck.errors import CollocError, unknown
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.lists import PLACE, TEXT_COLUMNS
from colloc_duck.evaluation.reference import listed_candidates
from colloc_duck.output.result import Result
from colloc_duck.ranking.models import LEARNED, Model
from colloc_duck.ranking.scoring import caveats, score_candidates
from colloc_duck.ranking.vectors import embedding_in
from colloc_duck.ranking.word_weights import corpus_sample
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.rankings import Ranking
from colloc_duck.warehouse.session import Session


def rank_corpus(
    session: Session, model: Model, corpus: Corpus, relations: list[int] | None, min_freq: int, top: int | None
) -> Result:
    """A corpus's pairs with their scores. A learned ranker's are streamed from SQL."""
    values: dict[str, Any] = {"corpus": corpus, "relations": relations, "min_freq": min_freq}
    if model.kind != LEARNED:
        pairs = pl.DataFrame(session.table("ranking/rank.sql", ranking=None, top=None, **values))
        unlabelled = pairs.with_columns(language=pl.lit(corpus.language, pl.String))
        references = {corpus.name: corpus_sample(session, corpus, model).pairs}
        return _ordered(
            session, model, GoldCandidates("", "all", unlabelled.to_arrow(), references=references), pairs, top
        )
    names = [name for (name,) in session.rows("ranking/ranked_relations.sql", **values)]
    notices = caveats(session, model, names, from_corpus=True, columns=[])
    if embedding := embedding_in(session, model.space):
        words, missing = session.rows("ranking/vector_coverage.sql", embedding=embedding.name, **values)[0]
        if missing:
            notices.append(
                f"{missing:,} of {words:,} words have no vector in {embedding.name!r}, and count as average."
            )
    result = session.stream("ranking/rank.sql", ranking=Ranking(model.name, is_model=True), top=top, **values)
    result.notices += notices
    return result


def rank_list(
    session: Session,
    model: Model,
    name: str,
    rows: pl.DataFrame,
    corpora: list[str],
    relations: list[str],
    top: int | None,
) -> Result:
    """A list's candidates with their scores. They are counted as in training, unless a corpus is named."""
    candidates = listed_candidates(session, name, rows, corpora, measures=[])
    rows = pl.DataFrame(rows)
    notices = []
    if not (model.from_corpus or corpora):
        uncounted = rows.select(TEXT_COLUMNS).with_columns(corpus=pl.lit(None, pl.String))
        candidates = replace(candidates, rows=uncounted.to_arrow(), references={})
    elif candidates.missing_reference:
        notices.append(candidates.missing_reference.replace("Gold ", "The list ", 1))
        if corpora:
            raise CollocError(notices[0])
    unused = [column for column in TEXT_COLUMNS if not rows[column].count()]
    shown = rows.select(rows[column] for column in rows.columns if column not in (PLACE, *unused))
    shown = shown.rename(lambda column: f"listed_{column}" if column.lower() == "score" else column)
    for relation in set(relations) - set(rows["relation"]):
        raise unknown("relation", relation, rows["relation"].unique().sort(), name)
    result = _ordered(session, model, candidates, shown, top, relations)
    result.notices += notices
    return result


def _ordered(
    session: Session,
    model: Model,
    candidates: GoldCandidates,
    shown: pl.DataFrame,
    top: int | None,
    relations: list[str] | None = None,
) -> Result:
    scores, notices = score_candidates(session, model, candidates) if len(shown) else (np.zeros(0), [])
    shown = shown.with_columns(score=pl.Series(scores, dtype=pl.Float64)).fill_nan(None)
    shown = shown.sort("score", descending=True, nulls_last=True, maintain_order=True)
    if relations:
        shown = shown.filter(pl.col("relation").is_in(relations))
    if top is not None:
        shown = shown.filter(pl.int_range(pl.len()).over("relation") < top)
    return Result(shown.to_arrow(compat_level=pl.CompatLevel.oldest()), notices)
