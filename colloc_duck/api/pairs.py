"""Looking up pairs: ranked lists, sketches, examples, differences and a thesaurus."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, in_rows, operation
from colloc_duck.api.narrowing import Where, narrowed
from colloc_duck.api.options import (
    BasePos,
    BestOfRelation,
    CollocatePos,
    CorpusName,
    Encoding,
    Exact,
    FileName,
    HeadwordFile,
    Headwords,
    Marginals,
    Measure,
    Measures,
    MinDocs,
    MinFreq,
    Names,
    Relations,
    WithNames,
    listed,
)
from colloc_duck.lazy import lazy_imports
from colloc_duck.lookup.paging import Paging
from colloc_duck.output.result import Result

with lazy_imports():
    from colloc_duck.lookup import concordance as concordances
    from colloc_duck.lookup import diff as diffs
    from colloc_duck.lookup import sketch as sketches
    from colloc_duck.lookup.examples import examples_of, pair_lines
    from colloc_duck.lookup.export import ranked_list
    from colloc_duck.lookup.scope import find_scope
    from colloc_duck.lookup.similar import similar_words
    from colloc_duck.lookup.words import read_headwords
    from colloc_duck.report.pages import write_pages
    from colloc_duck.warehouse.measures import measures
    from colloc_duck.warehouse.queries import list_queries, run_query

MEASURE, TOP, MIN_FREQ, MARK = "log_dice", 10, 2, "**"
_DP = "Show how unevenly each pair is spread over the documents, as dp."
Headword = Annotated[str, Argument("A lemma, or one of its forms.", label="Word")]
Pos = Annotated[str | None, Option("Only this part of speech, such as NOUN.", "TAG", label="Part of speech")]
Top = Annotated[int, Option("Only the best N of each list.", label="Rows", least=1)]
Merge = Annotated[bool, Option("Add each list's commonest collocates to its best ones.", label="Add the commonest")]
Meanings = Annotated[bool, Option("Group collocates by what they mean, such as very or to do.", label="By meaning")]
Wording = Annotated[bool, Option("Show each pair's wording, as a dictionary would print it.")]
Examples = Annotated[int, Option("Add each pair's best N examples.", most=1000)]
Mark = Annotated[str, Option("What stands on both sides of an example's two words.", "TEXT")]
Dispersion = Annotated[bool | None, Option(f"{_DP} By default, whenever wordings are shown.")]
HideRejected = Annotated[bool, Option("Leave out pairs that annotators rejected.", label="Hide rejected")]
AcceptedOnly = Annotated[bool, Option("Only pairs that annotators accepted.", label="Accepted only")]


class Pairs(Base):
    heading = "Look up"

    @operation("export")
    def export(
        self,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        relation: Relations = None,
        measure: Measures = MEASURE,
        min_freq: MinFreq = 5,
        min_docs: MinDocs = 1,
        top: BestOfRelation = None,
        marginals: Marginals = "relation",
        word: Headwords = None,
        words: HeadwordFile = None,
        encoding: Encoding = None,
        wording: Annotated[bool | None, Option("Add each pair's wording. By default, only for Arabic.")] = None,
        dispersion: Annotated[bool, Option(_DP)] = False,
        examples: Examples = 0,
        mark: Mark = MARK,
        names: WithNames = False,
        hide_rejected: HideRejected = False,
        accepted_only: AcceptedOnly = False,
        page: Paging | None = None,
        stream: bool = False,
    ) -> Result:
        """List pairs with their counts and measures, the strongest first.

        With headwords, `top` applies to each headword, relation and direction.

        In Python, `stream` fetches the rows as they are read, and keeps the file open until then.
        """
        typed = read_headwords(listed(word), words, encoding)
        with self.reading() as session:
            judged = hide_rejected, accepted_only
            scope = find_scope(
                session, corpus, listed(relation), listed(measure), top, min_freq, min_docs, judged, names
            )
            scope = narrowed(session, scope, where, "headwords" if typed and marginals != "all-relations" else "pairs")
            result = ranked_list(session, scope, typed, marginals, page, wording, dispersion, examples, mark)
            return result if stream else result.fetched()

    @operation()
    def word_sketch(
        self,
        word: Headword,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        pos: Pos = None,
        relation: Relations = None,
        measure: Measure = MEASURE,
        top: Top = TOP,
        min_freq: MinFreq = MIN_FREQ,
        min_docs: MinDocs = 1,
        merge: Merge = False,
        meanings: Meanings = False,
        wording: Wording = True,
        dispersion: Dispersion = None,
        names: WithNames = False,
        hide_rejected: HideRejected = False,
        accepted_only: AcceptedOnly = False,
    ) -> "sketches.Sketch":
        """The content of `sketch` as an object: an entry for each part of speech, with a list for each relation."""
        with self.reading() as session:
            judged = hide_rejected, accepted_only
            scope = find_scope(session, corpus, listed(relation), [measure], top, min_freq, min_docs, judged, names)
            scope = narrowed(session, scope, where, "headwords")
            return sketches.make_sketch(session, scope, word, pos, merge, wording, meanings, dispersion)

    sketch = in_rows(
        word_sketch, "sketch", "Show a word's strongest collocates in each relation. For HTML, see `pages`."
    )

    @operation("examples")
    def examples(
        self,
        base: Annotated[str, Argument("A word, or a whole expression.", label="Word")],
        collocate: Annotated[
            str | None, Argument("The other word. The two may come in either order.", label="Collocate")
        ] = None,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        relation: Relations = None,
        base_pos: BasePos = None,
        collocate_pos: CollocatePos = None,
        exact: Exact = False,
        top: Annotated[int, Option("The number of examples in each relation.", label="Examples", most=1000)] = TOP,
        mark: Mark = MARK,
        lines: "concordances.WantedLines | None" = None,
    ) -> Result:
        """Show a pair's best dictionary examples.

        If the two words are in several relations, the commonest comes first.
        """
        with self.reading() as session:
            scope = find_scope(session, corpus, listed(relation), top=top)
            scope = narrowed(session, scope, where, "headwords")
            typed = [(base, base_pos)] + ([] if collocate is None else [(collocate, collocate_pos)])
            if lines:
                return pair_lines(session, scope, typed, exact, lines)
            return examples_of(session, scope, typed, exact, mark)

    @operation()
    def word_diff(
        self,
        word: Headword,
        other: Annotated[str | None, Argument("The word to compare it with.", label="With the word")] = None,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        against: Annotated[
            str | None, Option("The corpus to compare with.", label="In the corpus", is_single=True)
        ] = None,
        pos: Pos = None,
        relation: Relations = None,
        measure: Measure = MEASURE,
        top: Top = TOP,
        min_freq: MinFreq = MIN_FREQ,
        names: WithNames = False,
        lines: "concordances.WantedLines | None" = None,
    ) -> "diffs.Diff":
        """The content of `diff` as an object, for a layout of your own."""
        with self.reading() as session:
            scope = find_scope(session, corpus, measures=[measure], top=top, min_freq=min_freq, names=names)
            scope = narrowed(session, scope, where, "headwords")
            if lines:
                return diffs.diff_lines(session, scope, word, other, against, pos, lines)  # type: ignore[return-value]
            return diffs.make_diff(session, scope, word, other, against, pos, listed(relation))

    diff = in_rows(word_diff, "diff", "Compare the collocates of two words, or of one word in two corpora.")

    @operation("similar")
    def similar(
        self,
        word: Headword,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        pos: Pos = None,
        top: Top = 20,
        min_freq: MinFreq = 1,
        names: WithNames = False,
    ) -> Result:
        """Show the words that share most collocates with a word."""
        with self.reading() as session:
            scope = find_scope(session, corpus, top=top, min_freq=min_freq, names=names)
            scope = narrowed(session, scope, where)
            return similar_words(session, scope, word, pos)

    @operation("pages")
    def pages(
        self,
        word: Annotated[Names, Argument("The headwords.", may_be_empty=True)],
        output: Annotated[
            FileName, Option("The .html file to write.", "FILE", flags=["--output", "-o"], is_output=True)
        ],
        corpus: CorpusName = None,
        *,
        where: Where = None,
        words: HeadwordFile = None,
        encoding: Encoding = None,
        examples: Examples = 3,
        pos: Pos = None,
        relation: Relations = None,
        measure: Measure = MEASURE,
        top: Top = TOP,
        min_freq: MinFreq = MIN_FREQ,
        min_docs: MinDocs = 1,
        merge: Merge = False,
        meanings: Meanings = False,
        wording: Wording = True,
        dispersion: Dispersion = None,
        names: WithNames = False,
        hide_rejected: HideRejected = False,
        accepted_only: AcceptedOnly = False,
    ) -> list[str]:
        """Write sketches with their examples as one HTML file, to send to a colleague.

        In Python, `word` may be None if there are `words`, and this returns the notices.
        """
        typed = read_headwords(listed(word), words, encoding)
        with self.reading() as session:
            judged = hide_rejected, accepted_only
            scope = find_scope(session, corpus, listed(relation), [measure], top, min_freq, min_docs, judged, names)
            scope = narrowed(session, scope, where)
            sketch_of = partial(
                sketches.make_sketch,
                session,
                scope,
                pos=pos,
                merge=merge,
                wording=wording,
                meanings=meanings,
                dispersion=dispersion,
            )
            return write_pages(session, sketch_of, typed, Path(output), examples)

    @operation("sql", bare="queries")
    def sql(
        self,
        query: Annotated[FileName, Argument("SQL, a .sql file, or the name of a ready-made query.")],
        params: Annotated[
            Mapping[str, Any] | None, Option("The value of $NAME.", "NAME=VALUE", flags=["--param"])
        ] = None,
        *,
        stream: bool = False,
    ) -> Result:
        """Run read-only SQL.

        Without a query, the command lists the ready-made ones.

        In Python, `stream` fetches the rows as they are read, and keeps the file open until then.
        """
        with self.reading() as session:
            result = run_query(session, os.fspath(query), params or {})
            return result if stream else result.fetched()

    @operation()
    def queries(self) -> Result:
        """The ready-made queries that `sql` runs by name."""
        return list_queries()

    @operation("measures")
    def measures(self) -> Result:
        """Show each association measure's formula and use."""
        rows = [{"measure": name} | asdict(measure) for name, measure in measures().items()]
        return Result.of(rows, ["measure", "formula", "use", "reference"])
