"""Gold standards, and judging rankings by them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import Encoding, FileName, Grammars, Language, Names, Relations, Seed, listed
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.selection import SELECTIONS
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    from colloc_duck.evaluation import results, stored
    from colloc_duck.evaluation.gold import drop_gold, store_gold
    from colloc_duck.evaluation.reference import testing_and_training
    from colloc_duck.evaluation.sources import GoldOptions, read_gold
    from colloc_duck.evaluation.verdict import cross_validation_note
    from colloc_duck.grammars.loader import load_grammars
    from colloc_duck.ranking.collocability import can_rate
    from colloc_duck.ranking.contest import ranker_scores
    from colloc_duck.ranking.models import kind_in
    from colloc_duck.report import reported
    from colloc_duck.warehouse.corpora import clean_name
    from colloc_duck.warehouse.measures import measures
    from colloc_duck.warehouse.rankings import find_rankings

GoldName = Annotated[str, Argument("The gold standard's name.")]
_TABLES = (
    "results, averages, tests, bands, n-best, curves, errors, scatter, headwords, correlations, learning-curve or notes"
)


class Evaluations(Base):
    heading = "Evaluate"

    @operation("gold add")
    def add_gold(
        self,
        name: GoldName,
        source: Annotated[
            Any,
            Argument("Annotated .conllu or .cupt, or CSV, TSV or xlsx lists.", "PATH", repeats=True, is_searched=True),
        ],
        *,
        lang: Language = None,
        selection: Annotated[str | None, Option("How the candidates were chosen.", choices=tuple(SELECTIONS))] = None,
        grammar: Grammars = None,
        relation: Relations = None,
        category: Annotated[Names, Option("Only this PARSEME category, such as LVC.")] = None,
        positives_only: Annotated[
            bool, Option("The list has only collocations; a corpus gives the candidates.")
        ] = False,
        corpus: Annotated[str | None, Option("The corpus that the candidates come from.")] = None,
        min_freq: Annotated[int, Option("For a list of only collocations, leave out rarer candidates.")] = 1,
        duplicates: Annotated[
            Literal["merge", "first", "keep"], Option("What to do with repeated rows. To merge, labels must agree.")
        ] = "merge",
        encoding: Encoding = None,
    ) -> Result:
        """Store a gold standard from annotated text or a list, in place of any of that name.

        In Python, `source` may also be a data frame or a list of dictionaries.
        """
        options = GoldOptions(
            language=lang.strip().lower() if lang else None,
            selection=selection,
            grammar=load_grammars(listed(grammar)),
            relations=listed(relation),
            category=listed(category),
            positives_only=positives_only,
            corpus=corpus,
            min_freq=min_freq,
            duplicates=duplicates,
            encoding=encoding,
        )
        in_memory = hasattr(source, "columns") or (
            isinstance(source, list) and any(isinstance(row, Mapping) for row in source)
        )
        with self.writing(create=True) as session:
            gold = read_gold(session, [] if in_memory else listed(source), options, rows=source if in_memory else None)
            notices = store_gold(session, name, gold)
            return Result(session.table("evaluation/gold_sizes.sql", gold=clean_name(name, "gold")), notices)

    @operation("gold list")
    def golds(self) -> Result:
        """Show the gold standards."""
        with self.reading() as session:
            return session.result("select * exclude (program_version, added_at) from golds order by gold")

    @operation("gold drop")
    def drop_gold(self, name: GoldName) -> list[str]:
        """Remove a gold standard, and the stored evaluations that used it.

        In Python, this returns the names of those evaluations.
        """
        with self.writing() as session:
            return drop_gold(session, name)

    @operation("evaluate")
    def evaluate(
        self,
        gold: Annotated[Names, Option("A gold standard; all by default.")] = None,
        corpus: Annotated[Names, Option("A reference corpus; by default that of the gold's language.")] = None,
        *,
        measure: Annotated[Names, Option("A measure or model; all measures by default.")] = None,
        unsigned: Annotated[bool, Option("Also rank by two-sided statistics without their sign.")] = False,
        ranker: Annotated[Names, Option("Cross-validate learned, svm_freq or svm_emb.", "KIND")] = None,
        train_gold: Annotated[Names, Option("Train rankers on this gold, and test on the others.")] = None,
        learning_curve: Annotated[bool, Option("Also train rankers on fewer labels.")] = False,
        per_headword: Annotated[bool, Option("ROC AUC within each headword's collocates.")] = False,
        table: Annotated[str | None, Option(f"Give another table: {_TABLES}.")] = None,
        bootstrap: Annotated[
            int | None, Option("Resamples for intervals, or 0; by default 1000, up to 50,000 candidates.", most=100_000)
        ] = None,
        seed: Seed = 0,
        n_best: Annotated[Sequence[int], Option("The length of an n-best list.", least=1)] = (),
        band: Annotated[Sequence[int], Option("Start a frequency band here.", least=1)] = (),
        name: Annotated[str | None, Option("Store the results under this name, in place of any namesake.")] = None,
        store: Annotated[bool, Option("Store the results in the warehouse.")] = True,
        report: Annotated[
            FileName | None, Option("Write a self-contained report.", "FILE.html", is_output=True)
        ] = None,
        figures: Annotated[FileName | None, Option("Save each figure as SVG, PDF and PNG.", "DIR")] = None,
    ) -> "reported.Evaluation":
        """Judge every ranking by gold standards.

        Without `name`, the results are named after the golds, and replace no others.

        In Python, `.table("averages")` and so on give the result's other tables.
        """
        table = table and stored.table_name(table)
        if table == "tests" and bootstrap == 0:
            raise CollocError(f"The table of tests needs resamples. Leave out {option('bootstrap', 0)}.")
        if report is not None and Path(report).suffix.lower() not in (".html", ".htm"):
            raise CollocError(f"{report}: the report is a web page. End its name in .html.")
        learning_curve, per_headword = learning_curve or table == "learning_curve", per_headword or table == "headwords"
        bootstrap = bootstrap or results.SAMPLES if table == "tests" else bootstrap
        protocol = results.Protocol(per_headword, learning_curve, bootstrap, seed, n_best, band)
        kinds = listed(ranker)
        if (learning_curve or train_gold) and not kinds:
            kinds = ["learned"]
        with self.reading() as session:
            rankings = find_rankings(session, listed(measure), in_sql=False) if measure else []
            asked = [ranking.name for ranking in rankings] or list(measures())
            # A model's name works wherever a measure's does.
            kinds = list(dict.fromkeys(kinds + [each for each in asked if each not in measures()]))
            shown = [each for each in asked if each in measures()]
            golds, train = testing_and_training(
                session, listed(gold), listed(train_gold), listed(corpus), None if kinds else shown
            )
            for each in golds:
                if each.missing_reference and not (each.columns or kinds):
                    raise CollocError(each.missing_reference)
            golds, scores, curves = ranker_scores(session, golds, kinds, train, protocol) if kinds else (golds, {}, [])
            for each in golds:
                each.note(*(cross_validation_note(kind) for kind in kinds if kind_in(kind) and not train))
                if not (measure or kinds) and can_rate(session, each):
                    each.note("Only measures are compared. Name the ranker collocability to compare that too.")
            schemas = {each: frame.schema for each, frame in stored.stored_tables(session, None).items()}
        tables = results.evaluate([each.showing(shown, unsigned) for each in golds], protocol, schemas, scores, curves)
        default_name = ", ".join(each.gold for each in golds) + " per headword" * per_headword
        evaluation = reported.Evaluation(clean_name(name or default_name, "evaluation"), tables, table)
        if store:
            try:
                with self.writing() as session:
                    evaluation.name, notices = stored.store_evaluation(
                        session, evaluation.name, tables, golds, kinds, protocol, replace=bool(name)
                    )
                evaluation.notices += notices
            except CollocError as error:
                evaluation.notices.append(f"The results were not stored. {error}")
        if report is not None or figures is not None:
            evaluation.write_report(report, figures)
        return evaluation

    @operation()
    def evaluation(
        self, name: Annotated[str | None, Argument("Its name; by default the latest.", label="Name")] = None
    ) -> "reported.Evaluation":
        """Fetch a stored evaluation."""
        with self.reading() as session:
            name = stored.find_evaluation(session, name)
            return reported.Evaluation(name, stored.stored_tables(session, name))

    @operation("evaluation list")
    def evaluations(self) -> Result:
        """Show the stored evaluations, the latest last."""
        with self.reading() as session:
            return session.result("select * exclude (program_version) from evaluations order by evaluated_at")

    @operation("evaluation drop")
    def drop_evaluation(self, name: Annotated[str, Argument("The evaluation's name.")]) -> None:
        """Remove a stored evaluation."""
        with self.writing() as session:
            stored.drop_evaluation(session, stored.find_evaluation(session, name))
