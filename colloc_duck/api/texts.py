"""Looking into the text: concordances, windows, word lists, keywords and subcorpora."""

from typing import Annotated, Literal

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.narrowing import Where, narrowed
from colloc_duck.api.options import (
    BasePos,
    CollocatePos,
    CorpusName,
    Encoding,
    Exact,
    FileName,
    Measures,
    MinFreq,
    Names,
    Relations,
    Seed,
    WithNames,
    listed,
)
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import command, option

with lazy_imports():
    from colloc_duck.corpus import summary
    from colloc_duck.corpus.metadata import list_fields, list_values
    from colloc_duck.corpus.subcorpora import create_subcorpus
    from colloc_duck.corpus.user_tables import read_user_table
    from colloc_duck.lookup import concordance as concordances
    from colloc_duck.lookup import excerpt
    from colloc_duck.lookup.breakdown import breakdown
    from colloc_duck.lookup.frequencies import frequencies
    from colloc_duck.lookup.keywords import keywords
    from colloc_duck.lookup.scope import find_scope
    from colloc_duck.lookup.window import window
    from colloc_duck.lookup.wordlist import wordlist
    from colloc_duck.warehouse.corpora import find_corpus

_CQL, _WORD = "\"[upos='ADJ'] [lemma='decision']\"", {"word": "form"}
Query = Annotated[str, Argument(f"A word, a phrase, or CQL such as {_CQL}.", label="Word, phrase or CQL")]
Rows = Annotated[int | None, Option("Only the first N rows.", least=1, can_be_all=True)]
By = Annotated[
    Literal["lemma", "form"], Option("Count lemmas, or forms in any letter case.", label="Count", aliases=_WORD)
]
Tags = Annotated[Names, Option("Only this part of speech.", "TAG", label="Part of speech")]
Punctuation = Annotated[bool, Option("Count punctuation too.", label="With punctuation")]
TableFile = Annotated[FileName | None, Option("Your table of documents, sentences or speakers.", "FILE")]
Keys = Annotated[Names, Option("The field to match the table on.", "FIELD")]


class Texts(Base):
    heading = "Look up"

    @operation("concordance")
    def concordance(
        self,
        query: Query,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        context: Annotated[int, Option("The words to show on each side.", label="Context", most=100)] = 8,
        sort: Annotated[
            Literal["text", "left", "match", "right"], Option("The order of the lines.", label="Sort by")
        ] = "text",
        top: Annotated[
            int | Literal["auto"] | None, Option("Only N lines; by default 50, or the whole sample.", can_be_all=True)
        ] = "auto",
        offset: Annotated[int, Option("Skip the first N lines.")] = 0,
        sample: Annotated[int | None, Option("Show N hits drawn at random.", label="Sample", least=1)] = None,
        seed: Seed = 0,
    ) -> "excerpt.Excerpt":
        """Show the hits of a query in their context.

        In Python, the result's `total` is the number of hits.
        """
        lines = concordances.WantedLines(context, sort, sample or 50 if top == "auto" else top, offset, sample, seed)
        with self.reading() as session:
            scope = narrowed(session, find_scope(session, corpus), where, "words")
            return concordances.concordance(session, scope.corpus, query, lines)

    @operation("frequencies")
    def frequencies(
        self,
        query: Query,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        slot: Annotated[
            int | None, Option("Count only the query's Nth part, or the one labelled N:.", label="Slot", least=1)
        ] = None,
        by: Annotated[
            Literal["form", "lemma", "upos", "tag"],
            Option(
                "What to count; forms in any letter case.",
                label="Count",
                aliases=_WORD | {"xpos": "tag", "pos": "upos"},
            ),
        ] = "form",
        min_freq: MinFreq = 1,
        top: Rows = 100,
        lines: "concordances.WantedLines | None" = None,
    ) -> "excerpt.Excerpt":
        """Count the distinct matches of a query, or of one of its slots."""
        with self.reading() as session:
            scope = find_scope(session, corpus, top=top, min_freq=min_freq)
            scope = narrowed(session, scope, where, "words")
            return frequencies(session, scope, query, slot, by, lines)

    @operation("window")
    def window(
        self,
        query: Query,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        left: Annotated[int, Option("The span's words before a hit.", most=50)] = 5,
        right: Annotated[int, Option("The span's words after a hit.", most=50)] = 5,
        by: By = "lemma",
        pos: Tags = None,
        cross_sentences: Annotated[bool, Option("Let spans cross the ends of sentences.")] = False,
        punctuation: Punctuation = False,
        measure: Measures = "log_likelihood",
        min_freq: MinFreq = 5,
        top: Rows = 100,
    ) -> "excerpt.Excerpt":
        """Rank the words that occur near the hits of a query."""
        with self.reading() as session:
            scope = find_scope(session, corpus, (), listed(measure or "log_likelihood"), top=top, min_freq=min_freq)
            scope = narrowed(session, scope, where, "words")
            return window(session, scope, query, left, right, by, listed(pos), cross_sentences, punctuation)

    @operation("wordlist")
    def wordlist(
        self,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        by: By = "lemma",
        pos: Tags = None,
        pattern: Annotated[
            str | None, Option("Only words that match this in full.", "REGEX", label="Regular expression")
        ] = None,
        punctuation: Punctuation = False,
        min_freq: MinFreq = 1,
        top: Rows = 100,
        documents: Annotated[
            bool, Option("Count each word's documents and its dispersion, which takes most of the time.")
        ] = True,
        lines: "concordances.WantedLines | None" = None,
    ) -> "excerpt.Excerpt":
        """List words by frequency."""
        with self.reading() as session:
            scope = find_scope(session, corpus, top=top, min_freq=min_freq)
            scope = narrowed(session, scope, where, "words")
            return wordlist(session, scope, by, listed(pos), pattern, punctuation, documents, lines)

    @operation("keywords")
    def keywords(
        self,
        corpus: CorpusName = None,
        against: Annotated[
            str | None,
            Option(
                "The reference; by default the rest, or the one other in its language.", label="Against", is_single=True
            ),
        ] = None,
        *,
        where: Where = None,
        by: Annotated[
            Literal["lemma", "form", "collocation"], Option("What to compare.", label="Count", aliases=_WORD)
        ] = "lemma",
        pos: Tags = None,
        relation: Relations = None,
        punctuation: Punctuation = False,
        measure: Annotated[
            Literal["log_likelihood", "log_ratio", "simple_maths"], Option("The keyness.", label="Rank by")
        ] = "log_likelihood",
        smoothing: Annotated[float, Option("What simple_maths adds to each rate per million.", least=0.001)] = 1,
        negative: Annotated[
            bool, Option("List what is typical of the reference.", label="Typical of the reference")
        ] = False,
        names: WithNames = False,
        min_freq: MinFreq = 5,
        top: Rows = 100,
        lines: "concordances.WantedLines | None" = None,
    ) -> "excerpt.Excerpt":
        """List the words or collocations typical of one corpus against another."""
        with self.reading() as session:
            scope = find_scope(session, corpus, top=top, min_freq=min_freq, names=names)
            scope = narrowed(session, scope, where, "pairs" if by == "collocation" else "words")
            return keywords(
                session,
                scope,
                against,
                by,
                listed(pos),
                listed(relation),
                punctuation,
                measure,
                smoothing,
                negative,
                lines,
            )

    @operation("metadata")
    def metadata(
        self,
        field: Annotated[str | None, Argument("List this field's values instead.")] = None,
        corpus: CorpusName = None,
    ) -> Result:
        """List the metadata fields of documents and sentences."""
        with self.reading() as session:
            found = find_corpus(session, corpus)
            return list_fields(session, found) if field is None else list_values(session, found, field)

    @operation("subcorpus", bare="subcorpora")
    def subcorpus(
        self,
        name: Annotated[str, Argument("The subcorpus to make.")],
        where: Annotated[
            Names, Option("A condition such as genre=news. It may also use != ~ !~ < <= > >=.", "FIELD=VALUE")
        ] = None,
        corpus: CorpusName = None,
        *,
        table: TableFile = None,
        key: Keys = None,
        encoding: Encoding = None,
    ) -> "summary.Summary":
        """Name a part of a corpus, to use wherever a corpus can be.

        With `table`, only the documents, sentences or speakers in its rows count, and `where` may test its columns.
        Without a name, the command lists the subcorpora.
        """
        if not where and table is None:
            raise CollocError(
                f"Say what to select, with {option('where', 'FIELD=VALUE')} or {option('table', 'FILE')}. "
                f"See: {command('metadata')}"
            )
        with self.writing() as session:
            parent = find_corpus(session, corpus)
            rows = read_user_table(session, parent, table, listed(key), encoding)
            return summary.summarise(session, name, create_subcorpus(session, parent, name, listed(where), rows))

    @operation()
    def subcorpora(self) -> Result:
        """Each subcorpus, with what it selects and its size. `drop` removes one."""
        with self.reading() as session:
            return session.result("select * exclude (path) from subcorpora order by parent, corpus")

    @operation("breakdown")
    def breakdown(
        self,
        query: Annotated[str, Argument("One word of a collocation; or alone, a query.", label="Word")],
        collocate: Annotated[str | None, Argument("The collocation's other word.", label="Collocate")] = None,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        by: Annotated[str, Option("A metadata field, or a column of the table.", "FIELD", label="Divide by")],
        relation: Relations = None,
        base_pos: BasePos = None,
        collocate_pos: CollocatePos = None,
        exact: Exact = False,
        sort: Annotated[
            Literal["value", "frequency", "per_million"], Option("The order of the parts.", label="Sort by")
        ] = "value",
        pattern: Annotated[str | None, Option("Use only the part of each value that matches this.", "REGEX")] = None,
        table: TableFile = None,
        key: Keys = None,
        encoding: Encoding = None,
        lines: "concordances.WantedLines | None" = None,
    ) -> Result:
        """Show how often a collocation or a query occurs in each part of a corpus."""
        with self.reading() as session:
            scope = find_scope(session, corpus, listed(relation))
            scope = narrowed(session, scope, where, "headwords" if collocate else "words")
            rows = read_user_table(session, scope.corpus, table, listed(key), encoding)
            typed = [(query, base_pos)] + ([] if collocate is None else [(collocate, collocate_pos)])
            return breakdown(session, scope, typed, exact, by, pattern, rows, sort, lines)
