"""The gold and evaluate commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.cli.options import Encoding, Grammars, Language, Relations, Seed, command, notify
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()
gold_app = typer.Typer(no_args_is_help=True, help="Add, list and remove gold standards.")
app.add_typer(gold_app, name="gold")
evaluation_app = typer.Typer(no_args_is_help=True, help="List and remove stored evaluations.")
app.add_typer(evaluation_app, name="evaluation")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The gold standard's name.")]


@command(gold_app, "add")
def add_gold(
    warehouse: Warehouse,
    name: Name,
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Annotated .conllu or .cupt, or CSV, TSV or xlsx lists.")
    ],
    lang: Language = None,
    selection: Annotated[
        str | None,
        typer.Option(
            metavar="HOW", help="How the candidates were chosen: all, random, threshold, headwords, pooled or active."
        ),
    ] = None,
    grammar: Grammars = None,
    relation: Relations = None,
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this PARSEME category, such as LVC. May be repeated.")
    ] = None,
    positives_only: Annotated[
        bool, typer.Option("--positives-only", help="The list has only collocations; a corpus gives the candidates.")
    ] = False,
    corpus: Annotated[
        str | None, typer.Option(metavar="NAME", help="The corpus that the candidates come from.")
    ] = None,
    min_freq: Annotated[int, typer.Option(metavar="N", help="With --positives-only, leave out rarer candidates.")] = 1,
    duplicates: Annotated[
        str, typer.Option(metavar="RULE", help="For repeated rows: merge (their labels must agree), first or keep.")
    ] = "merge",
    encoding: Encoding = None,
) -> "Result":
    """Store a gold standard from annotated text or a list."""
    return warehouse.add_gold(
        name,
        paths,
        lang=lang,
        selection=selection,
        grammar=grammar,
        relation=relation,
        category=category,
        positives_only=positives_only,
        corpus=corpus,
        min_freq=min_freq,
        duplicates=duplicates,
        encoding=encoding,
    )


@command(gold_app, "list")
def list_golds(warehouse: Warehouse) -> "Result":
    """Show the gold standards."""
    return warehouse.golds()


@command(gold_app, "drop", rows=False)
def drop_gold(warehouse: Warehouse, name: Name) -> None:
    """Remove a gold standard, and the stored evaluations that used it."""
    evaluations = warehouse.drop_gold(name)
    notify([f"Dropped the gold {name}.", *(f"Dropped the evaluation {each}." for each in evaluations)])


@command(app)
def evaluate(
    warehouse: Warehouse,
    gold: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A gold standard; all by default. May be repeated.")
    ] = None,
    corpus: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A reference corpus; by default that of the gold's language. May be repeated."
        ),
    ] = None,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A measure or model; all measures by default. May be repeated."),
    ] = None,
    unsigned: Annotated[
        bool, typer.Option("--unsigned", help="Also rank by two-sided statistics without their sign.")
    ] = False,
    ranker: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="Cross-validate learned, svm_freq or svm_emb. May be repeated."),
    ] = None,
    train_gold: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Train rankers on this gold, and test on the others. May be repeated."),
    ] = None,
    learning_curve: Annotated[
        bool, typer.Option("--learning-curve", help="Also train rankers on fewer labels.")
    ] = False,
    per_headword: Annotated[
        bool, typer.Option("--per-headword", help="ROC AUC within each headword's collocates.")
    ] = False,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Print another table: results, averages, tests, bands, n-best, curves, errors, scatter, headwords, "
            "correlations, learning-curve or notes.",
        ),
    ] = None,
    bootstrap: Annotated[
        int | None,
        typer.Option(metavar="N", help="Resamples for intervals, or 0; by default 1000, up to 50,000 candidates."),
    ] = None,
    n_best: Annotated[
        list[int] | None, typer.Option(metavar="N", help="The length of an n-best list. May be repeated.")
    ] = None,
    band: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Start a frequency band here. May be repeated.")
    ] = None,
    seed: Seed = 0,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a self-contained report.")] = None,
    figures: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each figure as SVG, PDF and PNG.")] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Store the results under this name, in place of any namesake."),
    ] = None,
    store: Annotated[bool, typer.Option(help="Whether to store the results in the warehouse.")] = True,
) -> "Result":
    """Judge every ranking by gold standards."""
    from colloc_duck.evaluation.stored import table_name

    table = table_name(table) if table else None
    if table == "tests" and bootstrap == 0:
        raise CollocError("--table tests needs resamples. Leave out --bootstrap 0.")
    evaluation = warehouse.evaluate(
        gold,
        corpus,
        measure=measure,
        unsigned=unsigned,
        ranker=ranker,
        train_gold=train_gold,
        learning_curve=learning_curve or table == "learning_curve",
        per_headword=per_headword or table == "headwords",
        bootstrap=1000 if table == "tests" and bootstrap is None else bootstrap,
        seed=seed,
        n_best=n_best or (),
        band=band or (),
        name=name,
        store=store,
        report=report,
        figures=figures,
    )
    return evaluation.table(table) if table else evaluation


@command(evaluation_app, "list")
def list_evaluations(warehouse: Warehouse) -> "Result":
    """Show the stored evaluations."""
    return warehouse.evaluations()


@command(evaluation_app, "drop", rows=False)
def drop_evaluation(
    warehouse: Warehouse, name: Annotated[str, typer.Argument(metavar="NAME", help="The evaluation's name.")]
) -> None:
    """Remove a stored evaluation."""
    warehouse.drop_evaluation(name)
    notify([f"Dropped the evaluation {name}."])
