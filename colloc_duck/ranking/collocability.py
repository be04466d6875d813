"""Collocability for the candidates of a list. sql/lexicon/_collocability.sql defines it."""

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.evaluation.rows import places_by, with_columns, with_numbers
from colloc_duck.lexicon.shipped import lexicon_name
from colloc_duck.ud import UPOS
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.lexicons import lexicon_names, ratings_of, require_lexicon
from colloc_duck.warehouse.measures import COUNTS
from colloc_duck.warehouse.rankings import unrated_notice
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY


def listed_frequencies(gold: GoldCandidates) -> pa.Array:
    """Each candidate's frequency in the corpus or else in the list, or 1."""
    frequencies = gold.frequencies()
    known = np.ones(len(gold.rows)) if frequencies is None else np.nan_to_num(frequencies).clip(0, 1e15)
    return array_of(known, pa.float64())


def can_rate(session: Session, gold: GoldCandidates) -> bool:
    """Whether there is a lexicon for each of a gold's languages."""
    return set(map(lexicon_name, gold.rows["language"].unique().to_pylist())) <= set(lexicon_names(session))


def rate_candidates(session: Session, gold: GoldCandidates) -> tuple[pa.Table, list[str]]:
    """Each candidate's `score` and `function`, and notices."""
    rows = with_columns(with_numbers(gold.rows.select([*KEY, *COUNTS])), frequency=listed_frequencies(gold))
    parts = []
    for (corpus, language), places in places_by(gold.rows, "corpus", "language").items():
        language = language or (corpus and find_corpus(session, corpus).language)
        require_lexicon(session, language, repr(gold.gold))
        values = {"ratings": ratings_of(session, language), "language": language, "tags": sorted(UPOS)}
        parts.append(session.table("lexicon/score_listed.sql", listed=rows.take(places), **values))
    notices = unrated_notice(gold.rows["relation"].unique().to_pylist(), repr(gold.gold))
    notices += ["Without a corpus, collocability takes its counts from the list itself."] * (not gold.references)
    return pa.concat_tables(parts).sort_by("place").drop_columns("place"), notices
