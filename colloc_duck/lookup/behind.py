"""Defines the view `hits` as the very places that a table has counted."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import table_of
from colloc_duck.corpus.filtering import require_pairs
from colloc_duck.lookup.cql_hits import start_hits
from colloc_duck.lookup.sampling import sample_occurrences
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY


def keyed_pairs(session: Session, corpus: Corpus, keys: Sequence[Mapping[str, Any]]) -> pa.Table:
    """The pairs with these keys, and no other reading of their words."""
    if not keys:
        return pa.table({})
    query = "select term from {{ corpus }}.terms where lemma in (select unnest($lemmas::varchar[]))"
    terms = [term for (term,) in session.rows(query, corpus=corpus, lemmas=[key["base"] for key in keys])]
    require_pairs(session, corpus, terms)
    return session.table("lookup/keyed_pairs.sql", corpus=corpus, terms=terms, keys=Result.of(keys, KEY).arrow())


def key_around(relation: str, role: str, word: Sequence[Any], partner: Sequence[Any]) -> dict[str, Any]:
    """The key of a pair in which a word has a role. Each word is a lemma with its part of speech."""
    ends = [*partner, *word] if role == "collocate" else [*word, *partner]
    return dict(zip(KEY, [relation, *ends], strict=True))


def gather(session: Session, samples: Iterable[object], *, once: bool = False) -> None:
    """Fill `pair_occurrences` from each filling of `sampled`. With `once`, two words in two relations count once."""
    session.run("lookup/pair_occurrences.sql")
    for _ in samples:
        session.run("lookup/pair_add_occurrences.sql", once=once)


def every_occurrence(session: Session, corpus: Corpus, pairs: pa.Table) -> Iterable[object]:
    """Fill `sampled` with all the occurrences of each batch of pairs in turn."""
    corpus.require_tokens("a concordance")
    return sample_occurrences(session, corpus, pairs, max(pairs["frequency"].to_pylist())) if len(pairs) else ()


def gathered_hits(session: Session, corpus: Corpus) -> None:
    """A hit for each of the `pair_occurrences`, from its first word to its last."""
    start_hits(session)
    session.run("lookup/pair_hits.sql", corpus=corpus)


def pair_hits(session: Session, corpus: Corpus, keys: Sequence[Mapping[str, Any]]) -> None:
    """A hit for each occurrence of these pairs."""
    gather(session, every_occurrence(session, corpus, keyed_pairs(session, corpus, keys)))
    gathered_hits(session, corpus)


def add_word_hits(session: Session, corpus: Corpus, words: Sequence[Sequence[int]]) -> None:
    """Add the runs of tokens whose first is one of the first words, whose second is one of the second, and so on."""
    corpus.require_tokens("a concordance")
    if words and all(words):
        places = table_of(place=np.repeat(range(len(words)), list(map(len, words))), word=np.concatenate(words))
        session.run("lookup/word_hits.sql", corpus=corpus, length=len(words), places=places)


def keep_hits(session: Session, sentences: str, *, outside: bool = False, **values: Any) -> None:
    """Keep the hits in the sentences that a line of SQL selects, or those `outside` them."""
    session.run("lookup/kept_hits.sql", sentences=sentences, outside=outside, **values)
    start_hits(session)
    session.run("insert into walked_hits select * from kept_hits")
