"""Looking after the corpora in a warehouse, and querying it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colloc_duck.api.base import Base, Names, listed
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.corpus.summary import Summary
    from colloc_duck.output.result import Result


class Corpora(Base):
    def count(self, grammar: Names = None, corpus: str | None = None) -> Summary:
        """Count a loaded corpus again, under these grammars or its present ones. Later loads keep them."""
        from colloc_duck.corpus.counting import recount
        from colloc_duck.corpus.summary import summarise
        from colloc_duck.corpus.updating import finish_corpus
        from colloc_duck.grammars.loader import load_grammars
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import stored_grammars

        grammars = load_grammars(listed(grammar))
        with self.writing() as session:
            found = find_corpus(session, corpus)
            if found.parent_id:
                raise CollocError(f"{found.name!r} is a subcorpus, which follows its parent's grammars. Count that.")
            found.require_tokens("counting again")
            recount(session, found, grammars or stored_grammars(session, found))
            finish_corpus(session, found)
            return summarise(session, found.name, [])

    def drop(self, corpus: str, *, source: Names = None) -> list[str]:
        """Remove a corpus and its subcorpora, or only the files in `source`, and return their names.

        Gold, judgements and models stay.
        """
        from colloc_duck.corpus.updating import drop_files
        from colloc_duck.warehouse.corpora import drop_corpus, find_corpus

        with self.writing() as session:
            found = find_corpus(session, corpus)
            return drop_corpus(session, found) if source is None else drop_files(session, found, listed(source))

    def merge(self, paths: Names, corpus: str | None = None) -> list[str]:
        """Add all that other warehouses have, and return notices.

        Corpora of the same name are joined; with `corpus`, all are joined under that name.
        """
        from colloc_duck.corpus.merging import merge_warehouse

        with self.writing(create=True) as session:
            return [
                note for path in listed(paths) for note in merge_warehouse(session, Path(path).expanduser(), corpus)
            ]

    def info(self, corpus: str | None = None) -> Result:
        """What is loaded: one row a corpus, or one row a relation of the corpus named."""
        from colloc_duck.warehouse.corpora import find_corpus

        with self.reading() as session:
            if corpus is None:
                return session.result("corpus/info.sql")
            query = "from relations where corpus = $name order by occurrences desc, relation"
            return session.result(query, name=find_corpus(session, corpus).name)

    def measures(self) -> Result:
        """Each association measure's formula and use."""
        from colloc_duck.output.result import Result
        from colloc_duck.warehouse.measures import measures

        rows = [{"measure": name} | asdict(measure) for name, measure in measures().items()]
        return Result.of(rows, ["measure", "formula", "use", "reference"])

    def sql(
        self, query: str | os.PathLike[str], params: Mapping[str, Any] | None = None, *, stream: bool = False
    ) -> Result:
        """Run read-only SQL: its text, a .sql file, or the name of a ready-made query. `params` fill in `$name`.

        With `stream`, rows are fetched as the result is read, and the file stays open until then.
        """
        from colloc_duck.warehouse.queries import run_query

        with self.reading() as session:
            result = run_query(session, os.fspath(query), params or {})
            return result if stream else result.fetched()

    def queries(self) -> Result:
        """The ready-made queries that `sql` runs by name."""
        from colloc_duck.warehouse.queries import list_queries

        return list_queries()
