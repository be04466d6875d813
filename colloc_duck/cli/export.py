"""The export command."""

from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.api.export import DEFAULT_MIN_FREQ
from colloc_duck.api.lookup import DEFAULT_MARK
from colloc_duck.cli.lookup import AcceptedOnly, Examples, Headwords, HideRejected, Mark, MinDocs, Words
from colloc_duck.cli.options import Corpus, Encoding, Measures, MinFreq, Relations, command

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()


@command(app)
def export(
    warehouse: Warehouse,
    corpus: Corpus = None,
    relation: Relations = None,
    measure: Measures = None,
    min_freq: MinFreq = DEFAULT_MIN_FREQ,
    min_docs: MinDocs = 1,
    top: Annotated[int | None, typer.Option(metavar="N", help="Only the best N of each relation.")] = None,
    marginals: Annotated[
        str, typer.Option(metavar="KIND", help="relation, all-relations (as Sketch Engine) or corpus.")
    ] = "relation",
    word: Headwords = None,
    words: Words = None,
    encoding: Encoding = None,
    wording: Annotated[
        bool | None, typer.Option(help="Add each pair's commonest wording. By default, only for Arabic.")
    ] = None,
    examples: Examples = 0,
    mark: Mark = DEFAULT_MARK,
    hide_rejected: HideRejected = False,
    accepted_only: AcceptedOnly = False,
) -> "Result":
    """Write a ranked list of pairs, by the first measure."""
    return warehouse.export(
        corpus,
        relation=relation,
        measure=measure,
        min_freq=min_freq,
        min_docs=min_docs,
        top=top,
        marginals=marginals,
        word=word,
        words=words,
        encoding=encoding,
        wording=wording,
        examples=examples,
        mark=mark,
        hide_rejected=hide_rejected,
        accepted_only=accepted_only,
        stream=True,
    )
