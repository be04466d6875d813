"""Commands for concordances, windows, word lists, keywords and subcorpora."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.cli.options import Corpus, Encoding, MinFreq, Relations, Seed, command

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()

Query = Annotated[str, typer.Argument(help="""A word, a phrase, or CQL such as '[upos="ADJ"] [lemma="decision"]'.""")]
Top = Annotated[int, typer.Option("--top", metavar="N", help="Only the first N rows.")]
Everything = Annotated[bool, typer.Option("--all", help="Every row, in place of --top.")]
By = Annotated[str, typer.Option("--by", metavar="lemma|form", help="Count lemmas, or forms in any letter case.")]
Tags = Annotated[
    list[str] | None, typer.Option("--pos", metavar="TAG", help="Only this part of speech. May be repeated.")
]
Punctuation = Annotated[bool, typer.Option("--punctuation", help="Count punctuation too.")]
Table = Annotated[
    Path | None, typer.Option("--table", metavar="FILE", help="Your table of documents, sentences or speakers.")
]
Keys = Annotated[
    list[str] | None, typer.Option("--key", metavar="FIELD", help="The field to match the table on. May be repeated.")
]


@command(app)
def concordance(
    warehouse: Warehouse,
    query: Query,
    corpus: Corpus = None,
    context: Annotated[int, typer.Option(metavar="N", help="The words to show on each side.")] = 8,
    sort: Annotated[str, typer.Option(metavar="text|left|match|right", help="The order of the lines.")] = "text",
    sample: Annotated[int | None, typer.Option(metavar="N", help="Show N hits drawn at random.")] = None,
    seed: Seed = 0,
    top: Annotated[int | None, typer.Option(metavar="N", help="Only N lines; 50, or the whole sample.")] = None,
    offset: Annotated[int, typer.Option(metavar="N", help="Skip the first N lines.")] = 0,
    everything: Everything = False,
) -> "Result":
    """Show the hits of a query in their context."""
    top = None if everything else top if top is not None else sample or 50
    return warehouse.concordance(
        query, corpus, context=context, sort=sort, top=top, offset=offset, sample=sample, seed=seed
    )


@command(app)
def window(
    warehouse: Warehouse,
    query: Query,
    corpus: Corpus = None,
    left: Annotated[int, typer.Option(metavar="N", help="The span's words before a hit.")] = 5,
    right: Annotated[int, typer.Option(metavar="N", help="The span's words after a hit.")] = 5,
    by: By = "lemma",
    pos: Tags = None,
    cross_sentences: Annotated[bool, typer.Option("--cross-sentences", help="Let spans cross sentence ends.")] = False,
    punctuation: Punctuation = False,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A measure or `all`; log_likelihood by default. May be repeated."),
    ] = None,
    min_freq: MinFreq = 5,
    top: Top = 100,
    everything: Everything = False,
) -> "Result":
    """Rank the words that occur near the hits of a query."""
    return warehouse.window(
        query,
        corpus,
        left=left,
        right=right,
        by=by,
        pos=pos,
        cross_sentences=cross_sentences,
        punctuation=punctuation,
        measure=measure,
        min_freq=min_freq,
        top=None if everything else top,
    )


@command(app)
def wordlist(
    warehouse: Warehouse,
    corpus: Corpus = None,
    by: By = "lemma",
    pos: Tags = None,
    pattern: Annotated[str | None, typer.Option(metavar="REGEX", help="Only words that match this in full.")] = None,
    punctuation: Punctuation = False,
    min_freq: MinFreq = 1,
    no_documents: Annotated[bool, typer.Option("--no-documents", help="Save the time of counting documents.")] = False,
    top: Top = 100,
    everything: Everything = False,
) -> "Result":
    """List words by frequency."""
    return warehouse.wordlist(
        corpus,
        by=by,
        pos=pos,
        pattern=pattern,
        punctuation=punctuation,
        min_freq=min_freq,
        top=None if everything else top,
        documents=not no_documents,
    )


@command(app)
def keywords(
    warehouse: Warehouse,
    corpus: Corpus = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="The reference; by default the rest, or the one other corpus.")
    ] = None,
    by: Annotated[str, typer.Option(metavar="lemma|form|collocation", help="What to compare.")] = "lemma",
    pos: Tags = None,
    relation: Relations = None,
    punctuation: Punctuation = False,
    measure: Annotated[
        str, typer.Option(metavar="NAME", help="Rank by log_likelihood, log_ratio or simple_maths.")
    ] = "log_likelihood",
    smoothing: Annotated[float, typer.Option(metavar="N", help="What simple_maths adds to each rate per million.")] = 1,
    negative: Annotated[bool, typer.Option("--negative", help="List what is typical of the reference.")] = False,
    min_freq: MinFreq = 5,
    top: Top = 100,
    everything: Everything = False,
) -> "Result":
    """List the words or collocations typical of one corpus against another."""
    return warehouse.keywords(
        corpus,
        against,
        by=by,
        pos=pos,
        relation=relation,
        punctuation=punctuation,
        measure=measure,
        smoothing=smoothing,
        negative=negative,
        min_freq=min_freq,
        top=None if everything else top,
    )


@command(app)
def metadata(
    warehouse: Warehouse,
    field: Annotated[str | None, typer.Argument(help="List this field's values instead.")] = None,
    corpus: Corpus = None,
) -> "Result":
    """List the metadata fields of documents and sentences."""
    return warehouse.metadata(field, corpus)


@command(app)
def subcorpus(
    warehouse: Warehouse,
    name: Annotated[str | None, typer.Argument(help="The subcorpus to make. Leave it out to list them.")] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=VALUE", help="A condition, also with != ~ !~ < <= > >=. May be repeated."),
    ] = None,
    corpus: Corpus = None,
    table: Table = None,
    key: Keys = None,
    encoding: Encoding = None,
) -> "Result":
    """Name a part of a corpus, to use wherever a corpus can be. `drop` removes it."""
    if name is None:
        if where or table:
            raise typer.BadParameter("give the subcorpus a name.")
        return warehouse.subcorpora()
    summary = warehouse.subcorpus(name, where, corpus, table=table, key=key, encoding=encoding)
    summary.relations.notices = [summary.report().splitlines()[0], *summary.notices]
    return summary.relations


@command(app)
def breakdown(
    warehouse: Warehouse,
    query: Annotated[str, typer.Argument(help="One word of a collocation; or alone, a query as for concordance.")],
    by: Annotated[str, typer.Option(metavar="FIELD", help="A metadata field, or a column of --table.")],
    collocate: Annotated[str | None, typer.Argument(help="The collocation's other word.")] = None,
    corpus: Corpus = None,
    relation: Relations = None,
    pattern: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Use only the part of each value that matches this.")
    ] = None,
    table: Table = None,
    key: Keys = None,
    encoding: Encoding = None,
) -> "Result":
    """Break the frequency of a collocation or a query down by a metadata field."""
    return warehouse.breakdown(
        query, collocate, corpus, by=by, relation=relation, pattern=pattern, table=table, key=key, encoding=encoding
    )
