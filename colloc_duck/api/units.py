"""Units longer than a pair: n-grams and terms."""

from dataclasses import replace
from typing import Annotated, Any

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Option, operation
from colloc_duck.api.narrowing import Where, narrowed
from colloc_duck.api.options import CorpusName, FileName, MinFreq, Names, listed
from colloc_duck.api.texts import By, Rows
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result

with lazy_imports():
    from colloc_duck.grammars.term_patterns import load_patterns
    from colloc_duck.lookup import concordance as concordances
    from colloc_duck.lookup import excerpt
    from colloc_duck.lookup.ngrams import find_lengths, ngrams
    from colloc_duck.lookup.scope import find_scope
    from colloc_duck.lookup.terms import terms, usual_min_freq
    from colloc_duck.warehouse.corpora import find_corpus

MinDocs = Annotated[int, Option("Leave out what occurs in fewer documents.", label="Min. documents")]


class Units(Base):
    heading = "Look up"

    @operation("ngrams")
    def ngrams(
        self,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        n: Annotated[Any, Option("The length in words, from 2 to 8, or a range.", "N|N-M", label="Length")] = "3-5",
        by: By = "form",
        frames: Annotated[
            bool, Option("List frames with one open slot, such as the * of the.", label="Frames")
        ] = False,
        fragments: Annotated[
            bool, Option("Also list what only occurs inside a longer n-gram.", label="With fragments")
        ] = False,
        measure: Annotated[
            Names, Option("A measure, or all. The first one ranks; by default frequency does.", label="Rank by")
        ] = None,
        min_freq: MinFreq = 5,
        min_docs: MinDocs = 1,
        top: Rows = 100,
        lines: "concordances.WantedLines | None" = None,
    ) -> Result:
        """List the sequences of words that recur.

        None crosses punctuation or the end of a sentence. In Python, `n` is a number or a text such as "3-5".
        """
        lengths, measures = find_lengths(n, frames), listed(measure) or ["frequency", "log_dice"]
        with self.reading() as session:
            scope = find_scope(session, corpus, (), measures, top=top, min_freq=min_freq, min_docs=min_docs)
            scope = narrowed(session, scope, where, "words")
            return ngrams(session, scope, lengths, by, frames, fragments, lines)

    @operation("terms")
    def terms(
        self,
        corpus: CorpusName = None,
        against: Annotated[
            str | None, Option("A corpus of general language to compare with.", label="Against", is_single=True)
        ] = None,
        *,
        where: Where = None,
        by: By = "lemma",
        multiword: Annotated[bool, Option("Leave out single words.", label="Only multiword terms")] = False,
        patterns: Annotated[
            FileName | None, Option("What a term may look like: a language's patterns, or your file.", "CODE|FILE")
        ] = None,
        min_freq: Annotated[
            int | None,
            Option(
                "Leave out what occurs less often; by default, than once in a million tokens.", label="Min. frequency"
            ),
        ] = None,
        min_docs: MinDocs = 1,
        top: Rows = 100,
        lines: "concordances.WantedLines | None" = None,
    ) -> "excerpt.Excerpt":
        """List the terms of a corpus, of one word or more, as they are written."""
        with self.reading() as session:
            scope = find_scope(session, corpus, top=top, min_freq=min_freq or 1, min_docs=min_docs)
            scope = narrowed(session, scope, where, "words")
            if min_freq is None:
                scope = replace(scope, min_freq=usual_min_freq(scope.corpus))
            reference = None if against is None else find_corpus(session, against)
            return terms(
                session, scope, reference, load_patterns(patterns, scope.corpus.language), by, multiword, lines
            )
