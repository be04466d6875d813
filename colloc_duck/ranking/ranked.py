"""Lists in the order of a trained model, or of collocability where the model is None."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from colloc_duck.errors import CollocError, unknown
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.lists import PLACE, TEXT_COLUMNS
from colloc_duck.evaluation.reference import listed_candidates
from colloc_duck.evaluation.rows import with_columns, with_numbers
from colloc_duck.lookup.scope import Scope
from colloc_duck.output.result import Result
from colloc_duck.ranking.collocability import rate_candidates
from colloc_duck.ranking.models import LEARNED, Model
from colloc_duck.ranking.scoring import caveats, score_candidates
from colloc_duck.ranking.vectors import embedding_in
from colloc_duck.ranking.word_weights import corpus_counts
from colloc_duck.warehouse.rankings import COLLOCABILITY, Ranking, require_rated
from colloc_duck.warehouse.session import Session


def ranking_of(model: Model | None) -> Ranking:
    return Ranking(model.name, is_model=True) if model else COLLOCABILITY


def rank_corpus(session: Session, model: Model | None, scope: Scope) -> Result:
    """A corpus's pairs with their scores. A learned ranker's are streamed from SQL."""
    corpus, top = scope.corpus, scope.top
    values = {"corpus": corpus, "relations": scope.relations, "min_freq": scope.min_freq, "names": scope.names}
    if model is None:
        require_rated(session, corpus)
        return session.stream("ranking/rank.sql", ranking=COLLOCABILITY, top=top, **values)
    if model.kind != LEARNED:
        pairs = session.table("ranking/rank.sql", ranking=None, top=None, **values)
        unlabelled = pairs.append_column("language", pa.repeat(pa.scalar(corpus.language, pa.string()), len(pairs)))
        references = {corpus.name: str(corpus_counts(session, corpus, model).pairs)}
        return _ordered(session, model, GoldCandidates("", "all", unlabelled, references=references), pairs, top)
    names = [name for (name,) in session.rows("ranking/ranked_relations.sql", **values)]
    notices = caveats(session, model, names, from_corpus=True, columns=[])
    if embedding := embedding_in(session, model.space):
        sets = [each.name for each in embedding.sets]
        words, missing = session.rows("ranking/vector_coverage.sql", embeddings=sets, **values)[0]
        if missing:
            notices.append(
                f"{missing:,} of {words:,} words have no vector in {embedding.name!r}, and count as average."
            )
    result = session.stream("ranking/rank.sql", ranking=ranking_of(model), top=top, **values)
    result.notices += notices
    return result


def rank_list(
    session: Session,
    model: Model | None,
    name: str,
    rows: pa.Table,
    corpora: list[str],
    relations: list[str],
    top: int | None,
) -> Result:
    """A list's candidates with their scores. They are counted as in training, unless a corpus is named."""
    candidates = listed_candidates(session, name, rows, corpora)
    notices = []
    if model and not (model.from_corpus or corpora):
        uncounted = rows.select(TEXT_COLUMNS).append_column("corpus", pa.nulls(len(rows), pa.string()))
        candidates = replace(candidates, rows=uncounted, references={})
    elif candidates.missing_reference:
        notices.append(candidates.missing_reference.replace("Gold ", "The list ", 1))
        if corpora:
            raise CollocError(notices[0])
    shown = rows.drop_columns([PLACE, *(column for column in TEXT_COLUMNS if rows[column].null_count == len(rows))])
    added = ["score"] if model else ["score", "function"]
    shown = shown.rename_columns([f"listed_{each}" if each.lower() in added else each for each in shown.column_names])
    known = sorted(rows["relation"].unique().to_pylist())
    for relation in set(relations) - set(known):
        raise unknown("relation", relation, known, name)
    result = _ordered(session, model, candidates, shown, top, relations)
    result.notices += notices
    return result


def _ordered(
    session: Session,
    model: Model | None,
    candidates: GoldCandidates,
    shown: pa.Table,
    top: int | None,
    relations: list[str] | None = None,
) -> Result:
    if model:
        scores, notices = score_candidates(session, model, candidates) if len(shown) else (np.zeros(0), [])
        shown = shown.append_column("score", pa.array(scores, pa.float64(), mask=np.isnan(scores)))
    else:
        rated, notices = rate_candidates(session, candidates)
        shown = with_columns(shown, score=rated["score"], function=rated["function"])
    scored = with_numbers(shown.select(["relation", "score"]))
    best = session.table("ranking/best_first.sql", scored=scored, relations=relations, top=top)
    return Result(shown.take(best["place"]), notices)
