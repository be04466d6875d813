"""The load command."""

from pathlib import Path
from typing import Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.cli.options import Encoding, Grammars, Language, command, notify

app = typer.Typer()


@command(app, rows=False)
def load(
    warehouse: Warehouse,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, globs, or - for stdin.")],
    corpus: Annotated[
        str | None, typer.Option(metavar="NAME", help="The corpus to add to; by default the file's or folder's name.")
    ] = None,
    grammar: Grammars = None,
    lang: Language = None,
    encoding: Encoding = None,
    input_format: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="conllu, conllx, vertical, treetagger, text or jsonl; by default the name and content tell.",
        ),
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="NAMES", help="The columns in order, such as form,lemma,xpos,_.")
    ] = None,
    tagmap: Annotated[
        str | None,
        typer.Option(
            metavar="NAME|FILE", help="penn, stts, multext-east, multext-east-sl, none, or a table of tag and upos."
        ),
    ] = None,
    document_tag: Annotated[
        str | None, typer.Option(metavar="NAME", help="The structure that is a document, such as text.")
    ] = None,
    parser: Annotated[str | None, typer.Option(metavar="NAME", help="spacy:MODEL, udpipe:FILE or arabic.")] = None,
    save_parse: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also write each file's parse there, as CoNLL-U.")
    ] = None,
    text_field: Annotated[
        str | None, typer.Option(metavar="NAME", help="The field of JSON Lines with the text; text by default.")
    ] = None,
    paragraphs: Annotated[
        str | None,
        typer.Option(metavar="lines|blank-lines", help="What ends a paragraph; blank lines if the text looks wrapped."),
    ] = None,
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Leave out malformed sentences; see the view invalid_sentences.")
    ] = False,
    dedupe: Annotated[bool | None, typer.Option(help="Count a repeated sentence once. The corpus keeps this.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop the files that are no longer in these folders.")] = False,
    counts_only: Annotated[bool, typer.Option("--counts-only", help="Keep the counts, but not the tokens.")] = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Read and count on a Dask cluster.")] = None,
) -> None:
    """Load a corpus and count its pairs."""
    summary = warehouse.load(
        paths,
        corpus,
        grammar=grammar,
        lang=lang,
        encoding=encoding,
        input_format=input_format,
        columns=columns,
        tagmap=tagmap,
        document_tag=document_tag,
        parser=parser,
        save_parse=save_parse,
        text_field=text_field,
        paragraphs=paragraphs,
        skip_invalid=skip_invalid,
        dedupe=dedupe,
        prune=prune,
        counts_only=counts_only,
        scheduler=scheduler,
    )
    notify([repr(summary)])
