"""The annotate commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.api.annotation import DEFAULT_EXAMPLES
from colloc_duck.cli.lookup import Headwords, Words
from colloc_duck.cli.options import Encoding, Language, Measures, MinFreq, Relations, Seed, command, notify
from colloc_duck.errors import counted

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()
annotate = typer.Typer(no_args_is_help=True, help="Have people judge candidates, and make a gold standard of it.")
app.add_typer(annotate, name="annotate")

Round = Annotated[str, typer.Argument(metavar="ROUND", help="The round's name.")]
Rounds = Annotated[list[str], typer.Argument(metavar="ROUND...", help="One round, or several to combine.")]
Annotators = Annotated[list[str], typer.Option("--annotator", metavar="NAME", help="Who judges. May be repeated.")]
Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where each annotator gets a folder.")]
Corpora = Annotated[
    list[str] | None, typer.Option("--corpus", metavar="NAME", help="The corpus. May be repeated, once a language.")
]
Sheets = Annotated[str, typer.Option(metavar="xlsx|csv", help="The sheets' format.")]
Examples = Annotated[int, typer.Option(metavar="N", help="Sentences on each candidate's page; 0 for no pages.")]
MinVotes = Annotated[int, typer.Option(metavar="N", help="Leave out candidates that fewer annotators judged.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, as .svg, .pdf or .png.")]


def _report(sheets: "Result") -> None:
    """One line for each annotator's folder."""
    folders: dict[Path, list[int]] = {}
    for sheet in sheets:
        folders.setdefault(Path(sheet["sheet"]).parent, []).append(sheet["candidates"])
    notify(
        f"{folder}: {counted(sum(sizes), 'row')} in {counted(len(sizes), 'sheet')}" for folder, sizes in folders.items()
    )
    notify(sheets.notices)


@command(annotate, rows=False)
def export(
    warehouse: Warehouse,
    round: Round,
    annotator: Annotators,
    output: Folder,
    corpus: Corpora = None,
    relation: Relations = None,
    min_freq: MinFreq = 1,
    word: Headwords = None,
    words: Words = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="N candidates: at random, or chosen by --model.")
    ] = None,
    pool: Annotated[
        int | None, typer.Option(metavar="N", help="The best N of each --measure, in each relation.")
    ] = None,
    measure: Measures = None,
    across_relations: Annotated[
        bool, typer.Option("--across-relations", help="Pool one list over all relations.")
    ] = False,
    marginals: Annotated[
        str, typer.Option(metavar="KIND", help="The pooled measures' marginals, as in export.")
    ] = "relation",
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take what this ranker would learn most from.")
    ] = None,
    skip_judged: Annotated[
        bool, typer.Option("--skip-judged", help="Leave out what other rounds have judged.")
    ] = False,
    labels: Annotated[
        str | None,
        typer.Option(metavar="SET", help="garcia (default), arabic, or as in 'yes=accepted,no=rejected,?=doubt'."),
    ] = None,
    sheets: Sheets = "xlsx",
    examples: Examples = DEFAULT_EXAMPLES,
    seed: Seed = 0,
    encoding: Encoding = None,
) -> None:
    """Begin a round: write sheets of candidates, and pages of their examples."""
    _report(
        warehouse.annotate_export(
            round,
            annotator,
            output,
            corpus=corpus,
            relation=relation,
            min_freq=min_freq,
            word=word,
            words=words,
            sample=sample,
            pool=pool,
            measure=measure,
            across_relations=across_relations,
            marginals=marginals,
            model=model,
            skip_judged=skip_judged,
            labels=labels,
            sheets=sheets,
            examples=examples,
            seed=seed,
            encoding=encoding,
        )
    )


@command(annotate, "import")
def import_sheets(
    warehouse: Warehouse,
    round: Round,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Sheets, or folders of them.")],
    annotator: Annotated[str | None, typer.Option(metavar="NAME", help="Whose they are, if that is not clear.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Take them as the latest versions. Empty labels withdraw judgements.")
    ] = False,
    encoding: Encoding = None,
) -> "Result":
    """Store the judgements in returned sheets."""
    return warehouse.annotate_import(round, paths, annotator=annotator, overwrite=overwrite, encoding=encoding)


@command(annotate)
def status(
    warehouse: Warehouse, round: Annotated[str | None, typer.Argument(metavar="[ROUND]", help="All by default.")] = None
) -> "Result":
    """Show how far each annotator has come."""
    return warehouse.annotate_status(round)


@command(annotate)
def agreement(
    warehouse: Warehouse,
    round: Round,
    pairwise: Annotated[bool, typer.Option("--pairwise", help="Cohen's kappa for each two annotators.")] = False,
    by_meaning: Annotated[bool, typer.Option("--by-meaning", help="Count labels that mean the same as one.")] = False,
) -> "Result":
    """Measure the annotators' agreement: multi-kappa and Krippendorff's alpha."""
    return warehouse.annotate_agreement(round, pairwise=pairwise, by_meaning=by_meaning)


@command(annotate, rows=False)
def review(
    warehouse: Warehouse, round: Round, output: Folder, sheets: Sheets = "xlsx", examples: Examples = DEFAULT_EXAMPLES
) -> None:
    """Write sheets of the candidates in doubt, for a final decision."""
    _report(warehouse.annotate_review(round, output, sheets=sheets, examples=examples))


@command(annotate)
def gold(
    warehouse: Warehouse,
    rounds: Rounds,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The gold's name; by default the last round's.")
    ] = None,
    min_votes: MinVotes = 1,
    no_store: Annotated[bool, typer.Option("--no-store", help="Only write the labelled list.")] = False,
) -> "Result":
    """Store the settled candidates as a gold standard, and write its labelled list."""
    return warehouse.annotate_gold(rounds, name, min_votes=min_votes, store=not no_store)


@command(annotate, rows=False)
def mark(
    warehouse: Warehouse,
    rounds: Rounds,
    source: Annotated[Path, typer.Argument(metavar="SOURCE", help="A CoNLL-U file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The marked copy.")],
    lang: Language = None,
    min_votes: MinVotes = 1,
    encoding: Encoding = None,
) -> None:
    """Mark the accepted pairs in a copy of a CoNLL-U file, in Garcia et al.'s format."""
    notify(warehouse.annotate_mark(rounds, source, output, lang=lang, min_votes=min_votes, encoding=encoding))


@command(annotate)
def precision(
    warehouse: Warehouse,
    round: Round,
    at: Annotated[list[int] | None, typer.Option(metavar="N", help="100 to 500 by default. May be repeated.")] = None,
    details: Annotated[bool, typer.Option("--details", help="One row for each n, with its counts.")] = False,
    plot: Plot = None,
) -> "Result":
    """Show each measure's n-best precision in a pooled round."""
    return warehouse.annotate_precision(round, at or (), details=details, plot=plot)


@command(annotate, rows=False)
def compare(
    warehouse: Warehouse,
    round: Round,
    annotator: Annotators,
    output: Folder,
    measure: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A measure or a model. Give two.")] = None,
    corpus: Corpora = None,
    relation: Relations = None,
    min_freq: MinFreq = 1,
    word: Headwords = None,
    words: Words = None,
    sample: Annotated[int | None, typer.Option(metavar="N", help="N rows, at random.")] = None,
    top: Annotated[int, typer.Option(metavar="N", help="The length of each list.")] = 10,
    min_collocates: Annotated[int, typer.Option(metavar="N", help="Leave out headwords that have fewer.")] = 2,
    sheets: Sheets = "xlsx",
    seed: Seed = 0,
    encoding: Encoding = None,
) -> None:
    """Begin a blind comparison of two rankings, headword by headword."""
    _report(
        warehouse.annotate_compare(
            round,
            annotator,
            output,
            measure=measure,
            corpus=corpus,
            relation=relation,
            min_freq=min_freq,
            word=word,
            words=words,
            sample=sample,
            top=top,
            min_collocates=min_collocates,
            sheets=sheets,
            seed=seed,
            encoding=encoding,
        )
    )


@command(annotate)
def tally(warehouse: Warehouse, round: Round, plot: Plot = None) -> "Result":
    """Count the answers of a blind comparison, with sign tests."""
    return warehouse.annotate_tally(round, plot=plot)


@command(annotate, rows=False)
def drop(
    warehouse: Warehouse,
    round: Round,
    force: Annotated[bool, typer.Option("--force", help="Delete its judgements too.")] = False,
) -> None:
    """Remove a round."""
    warehouse.annotate_drop(round, force=force)
    notify([f"Dropped the round {round}."])
