"""Gold standards, and judging rankings by them."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.evaluation.stored import EvaluationResult
    from colloc_duck.output.result import Result


class Evaluation(Base):
    def add_gold(
        self,
        name: str,
        source: Any,
        *,
        lang: str | None = None,
        selection: str | None = None,
        grammar: Names = None,
        relation: Names = None,
        category: Names = None,
        positives_only: bool = False,
        corpus: str | None = None,
        min_freq: int = 1,
        duplicates: str = "merge",
        encoding: str | None = None,
    ) -> Result:
        """Store a gold standard, in place of any of that name, and return its size in each relation.

        `source` is annotated CoNLL-U, PARSEME files or lists; a list may be a data frame or a list of dictionaries.
        """
        from colloc_duck.evaluation.gold import gold_sizes, store_gold
        from colloc_duck.evaluation.sources import GoldOptions, read_gold
        from colloc_duck.grammars.loader import load_grammars

        at_least(0, min_freq=min_freq)
        options = GoldOptions(
            language=lang.strip().lower() if lang else None,
            selection=selection,
            grammars=load_grammars(listed(grammar)),
            relations=listed(relation),
            categories=listed(category),
            positives_only=positives_only,
            corpus=corpus,
            min_frequency=min_freq,
            duplicates=duplicates.lower(),
            encoding=encoding,
        )
        in_memory = hasattr(source, "columns") or (
            isinstance(source, list) and any(isinstance(row, Mapping) for row in source)
        )
        with self.writing(create=True) as session:
            gold = read_gold(session, [] if in_memory else listed(source), options, rows=source if in_memory else None)
            notices = store_gold(session, name, gold)
            result = gold_sizes(session, name)
        result.notices += notices
        return result

    def golds(self) -> Result:
        """One row for each gold standard."""
        with self.reading() as session:
            return session.result("select * exclude (program_version, added_at) from golds order by gold")

    def drop_gold(self, name: str) -> list[str]:
        """Remove a gold standard and the stored evaluations that used it. Return the names of those."""
        from colloc_duck.evaluation.gold import drop_gold

        with self.writing() as session:
            return drop_gold(session, name)

    def evaluate(
        self,
        gold: Names = None,
        corpus: Names = None,
        *,
        measure: Names = None,
        unsigned: bool = False,
        ranker: Names = None,
        train_gold: Names = None,
        learning_curve: bool = False,
        per_headword: bool = False,
        bootstrap: int | None = None,
        seed: int = 0,
        n_best: Sequence[int] = (),
        band: Sequence[int] = (),
        name: str | None = None,
        store: bool = True,
        report: str | os.PathLike[str] | None = None,
        figures: str | os.PathLike[str] | None = None,
    ) -> EvaluationResult:
        """Judge every ranking by the golds, each scored from the corpus of its language. By default, all golds.

        The result is the main table; `.table("averages")` and so on give the others. It is stored under `name`, in
        place of any namesake. Without one, it is named after the golds and replaces no other results.
        """
        from colloc_duck.evaluation import details, results, stored
        from colloc_duck.evaluation.reference import testing_and_training
        from colloc_duck.warehouse.corpora import clean_name
        from colloc_duck.warehouse.measures import measures
        from colloc_duck.warehouse.rankings import find_rankings

        protocol = results.Protocol(per_headword, bootstrap, seed, n_best or details.N_BEST, band or details.BANDS)
        if report is not None and Path(report).suffix.lower() not in (".html", ".htm"):
            raise CollocError(f"{report}: the report is a web page. End its name in .html.")
        kinds = listed(ranker)
        if (learning_curve or train_gold) and not kinds:
            kinds = ["learned"]
        with self.reading() as session:
            asked = (
                [ranking.name for ranking in find_rankings(session, listed(measure), in_sql=False)]
                if measure
                else list(measures())
            )
            # A model's name works wherever a measure's does.
            kinds = list(dict.fromkeys(kinds + [each for each in asked if each not in measures()]))
            shown = [each for each in asked if each in measures()]
            golds, train = testing_and_training(
                session, listed(gold), listed(train_gold), listed(corpus), None if kinds else shown
            )
            for each in golds:
                if each.missing_reference and not (each.columns or kinds):
                    raise CollocError(each.missing_reference)
            scores: Mapping[str, results.GoldScores] = {}
            curves: Sequence[tuple[str, int, results.GoldScores]] = []
            if kinds:
                from colloc_duck.ranking.contest import ranker_scores

                golds, scores, curves = ranker_scores(
                    session, golds, kinds, train, per_headword=per_headword, seed=seed, learning_curve=learning_curve
                )
            schemas = {table: frame.schema for table, frame in stored.stored_tables(session, None).items()}
        tables = results.evaluate([each.showing(shown, unsigned) for each in golds], protocol, schemas, scores, curves)
        default_name = ", ".join(each.gold for each in golds) + " per headword" * per_headword
        evaluation = stored.EvaluationResult(clean_name(name or default_name, "evaluation"), tables)
        if store:
            try:
                with self.writing() as session:
                    notices = stored.store_evaluation(session, evaluation, golds, kinds, protocol, replace=bool(name))
                evaluation.notices += notices
            except CollocError as error:
                evaluation.notices.append(f"The results were not stored. {error}")
        if report is not None or figures is not None:
            evaluation.write_report(report, figures)
        return evaluation

    def evaluation(self, name: str | None = None) -> EvaluationResult:
        """A stored evaluation; by default the latest."""
        from colloc_duck.evaluation.stored import find_evaluation

        with self.reading() as session:
            return find_evaluation(session, name)

    def evaluations(self) -> Result:
        """One row for each stored evaluation, the latest last."""
        with self.reading() as session:
            return session.result("select * exclude (program_version) from evaluations order by evaluated_at")

    def drop_evaluation(self, name: str) -> None:
        """Remove a stored evaluation."""
        from colloc_duck.evaluation.stored import drop_evaluation, find_evaluation

        with self.writing() as session:
            drop_evaluation(session, find_evaluation(session, name).name)
