"""Concordances, windows, word lists, keywords and subcorpora."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.corpus.summary import Summary
    from colloc_duck.lookup.concordance import Page
    from colloc_duck.output.result import Result


class Concordance(Base):
    def concordance(
        self,
        query: str,
        corpus: str | None = None,
        *,
        context: int = 8,
        sort: str = "text",
        top: int | None = 50,
        offset: int = 0,
        sample: int | None = None,
        seed: int = 0,
    ) -> Page:
        """Lines for a word, a phrase or a CQL query. The result's `total` is the number of hits."""
        from colloc_duck.lookup.concordance import concordance
        from colloc_duck.warehouse.corpora import find_corpus

        at_least(0, context=context, top=top, offset=offset)
        at_least(1, sample=sample)
        with self.reading() as session:
            found = find_corpus(session, corpus)
            return concordance(
                session, found, query, context=context, sort=sort, top=top, offset=offset, sample=sample, seed=seed
            )

    def window(
        self,
        query: str,
        corpus: str | None = None,
        *,
        left: int = 5,
        right: int = 5,
        by: str = "lemma",
        pos: Names = None,
        cross_sentences: bool = False,
        punctuation: bool = False,
        measure: Names = None,
        min_freq: int = 5,
        top: int | None = 100,
    ) -> Page:
        """The collocates within a span of a query's hits, by the first measure, with their positions."""
        from colloc_duck.lookup.window import window
        from colloc_duck.warehouse.corpora import find_corpus

        at_least(0, min_freq=min_freq)
        at_least(1, top=top)
        with self.reading() as session:
            return window(
                session,
                find_corpus(session, corpus),
                query,
                left=left,
                right=right,
                by=by,
                pos=listed(pos),
                cross_sentences=cross_sentences,
                punctuation=punctuation,
                measures=listed(measure),
                min_freq=min_freq,
                top=top,
            )

    def wordlist(
        self,
        corpus: str | None = None,
        *,
        by: str = "lemma",
        pos: Names = None,
        pattern: str | None = None,
        punctuation: bool = False,
        min_freq: int = 1,
        top: int | None = 100,
        documents: bool = True,
    ) -> Page:
        """Lemmas or forms by frequency, per million tokens, and with the number of documents that have them."""
        from colloc_duck.lookup.wordlist import wordlist
        from colloc_duck.warehouse.corpora import find_corpus

        at_least(0, min_freq=min_freq)
        at_least(1, top=top)
        with self.reading() as session:
            return wordlist(
                session,
                find_corpus(session, corpus),
                by=by,
                pos=listed(pos),
                pattern=pattern,
                punctuation=punctuation,
                min_freq=min_freq,
                top=top,
                documents=documents,
            )

    def keywords(
        self,
        corpus: str | None = None,
        against: str | None = None,
        *,
        by: str = "lemma",
        pos: Names = None,
        relation: Names = None,
        punctuation: bool = False,
        measure: str = "log_likelihood",
        smoothing: float = 1,
        negative: bool = False,
        min_freq: int = 5,
        top: int | None = 100,
    ) -> Page:
        """Lemmas, forms or collocations typical of a corpus against another, or of a subcorpus against the rest."""
        from colloc_duck.lookup.keywords import keywords
        from colloc_duck.warehouse.corpora import find_corpus

        at_least(0, min_freq=min_freq)
        at_least(1, top=top)
        with self.reading() as session:
            return keywords(
                session,
                find_corpus(session, corpus),
                None if against is None else find_corpus(session, against),
                by=by,
                pos=listed(pos),
                relations=listed(relation),
                punctuation=punctuation,
                measure=measure,
                smoothing=smoothing,
                negative=negative,
                min_freq=min_freq,
                top=top,
            )

    def metadata(self, field: str | None = None, corpus: str | None = None) -> Result:
        """The metadata fields of a corpus, or the values of one with the size of each part."""
        from colloc_duck.corpus.metadata import list_fields, list_values
        from colloc_duck.warehouse.corpora import find_corpus

        with self.reading() as session:
            found = find_corpus(session, corpus)
            return list_fields(session, found) if field is None else list_values(session, found, field)

    def subcorpus(
        self,
        name: str,
        where: Names = None,
        corpus: str | None = None,
        *,
        table: str | os.PathLike[str] | None = None,
        key: Names = None,
        encoding: str | None = None,
    ) -> Summary:
        """Name the sentences that meet conditions such as "genre=news", and count them as a corpus of their own.

        With a `table`, only the documents, sentences or speakers in its rows count, and `where` may test its columns.
        """
        from colloc_duck.corpus.metadata import read_user_table
        from colloc_duck.corpus.subcorpora import create_subcorpus
        from colloc_duck.corpus.summary import summarise
        from colloc_duck.warehouse.corpora import find_corpus

        if not where and table is None:
            raise CollocError("Say what to select, with --where FIELD=VALUE or --table FILE. See: colloc-duck metadata")
        with self.writing() as session:
            parent = find_corpus(session, corpus)
            rows = read_user_table(session, parent, table, listed(key), encoding)
            return summarise(session, name, create_subcorpus(session, parent, name, listed(where), rows))

    def subcorpora(self) -> Result:
        """Each subcorpus, with what it selects and its size. `drop` removes one."""
        with self.reading() as session:
            return session.result("select * exclude (path) from subcorpora order by parent, corpus")

    def breakdown(
        self,
        query: str,
        collocate: str | None = None,
        corpus: str | None = None,
        *,
        by: str,
        relation: Names = None,
        pattern: str | None = None,
        table: str | os.PathLike[str] | None = None,
        key: Names = None,
        encoding: str | None = None,
    ) -> Result:
        """The frequency of a pair of words, or of a query's hits, for each value of a metadata field."""
        from colloc_duck.corpus.metadata import read_user_table
        from colloc_duck.lookup.breakdown import breakdown
        from colloc_duck.warehouse.corpora import find_corpus

        with self.reading() as session:
            found = find_corpus(session, corpus)
            rows = read_user_table(session, found, table, listed(key), encoding)
            return breakdown(
                session, found, query, collocate, by=by, relations=listed(relation), pattern=pattern, table=rows
            )
