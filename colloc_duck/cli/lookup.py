"""Commands that look a word up."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.api.lookup import DEFAULT_MARK, DEFAULT_MEASURE, SKETCH_MIN_FREQ, SKETCH_TOP
from colloc_duck.cli.options import Corpus, Measure, MinFreq, Relations, command

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()

Word = Annotated[str, typer.Argument(help="A lemma, or one of its forms.")]
Pos = Annotated[str | None, typer.Option("--pos", metavar="TAG", help="Only this part of speech, such as NOUN.")]
Top = Annotated[int, typer.Option("--top", metavar="N", help="Only the best N of each list.")]
MinDocs = Annotated[int, typer.Option("--min-docs", metavar="N", help="Leave out pairs found in fewer documents.")]
Merge = Annotated[bool, typer.Option("--merge", help="Add each list's commonest collocates to its best ones.")]
Mark = Annotated[
    str, typer.Option("--mark", metavar="TEXT", help="What stands on both sides of an example's two words.")
]
Headwords = Annotated[list[str] | None, typer.Option("--word", metavar="WORD", help="A headword. May be repeated.")]
Words = Annotated[Path | None, typer.Option("--words", metavar="FILE", help="A list of headwords, one a line.")]
Examples = Annotated[int, typer.Option("--examples", metavar="N", help="Add each pair's best N examples.")]
HideRejected = Annotated[bool, typer.Option("--hide-rejected", help="Leave out pairs that annotators rejected.")]
AcceptedOnly = Annotated[bool, typer.Option("--accepted-only", help="Only pairs that annotators accepted.")]


@command(app)
def sketch(
    warehouse: Warehouse,
    word: Word,
    corpus: Corpus = None,
    pos: Pos = None,
    relation: Relations = None,
    measure: Measure = DEFAULT_MEASURE,
    top: Top = SKETCH_TOP,
    min_freq: MinFreq = SKETCH_MIN_FREQ,
    min_docs: MinDocs = 1,
    merge: Merge = False,
    wording: Annotated[bool, typer.Option(help="Show each pair's commonest wording.")] = True,
    hide_rejected: HideRejected = False,
    accepted_only: AcceptedOnly = False,
) -> "Result":
    """Show a word's strongest collocates in each relation. For HTML, see `pages`."""
    return warehouse.sketch(
        word,
        corpus,
        pos=pos,
        relation=relation,
        measure=measure,
        top=top,
        min_freq=min_freq,
        min_docs=min_docs,
        merge=merge,
        wording=wording,
        hide_rejected=hide_rejected,
        accepted_only=accepted_only,
    )


@command(app)
def examples(
    warehouse: Warehouse,
    base: Word,
    collocate: Annotated[str, typer.Argument(help="The other word. The two may come in either order.")],
    corpus: Corpus = None,
    relation: Relations = None,
    base_pos: Annotated[str | None, typer.Option(metavar="TAG", help="The first word's part of speech.")] = None,
    collocate_pos: Annotated[str | None, typer.Option(metavar="TAG", help="The second word's part of speech.")] = None,
    top: Top = SKETCH_TOP,
    mark: Mark = DEFAULT_MARK,
) -> "Result":
    """Show a pair's best dictionary examples."""
    return warehouse.examples(
        base, collocate, corpus, relation=relation, base_pos=base_pos, collocate_pos=collocate_pos, top=top, mark=mark
    )


@command(app)
def diff(
    warehouse: Warehouse,
    word: Word,
    other: Annotated[str | None, typer.Argument(help="The word to compare it with.")] = None,
    corpus: Corpus = None,
    against: Annotated[str | None, typer.Option(metavar="NAME", help="The corpus to compare with.")] = None,
    pos: Pos = None,
    relation: Relations = None,
    measure: Measure = DEFAULT_MEASURE,
    top: Top = SKETCH_TOP,
    min_freq: MinFreq = SKETCH_MIN_FREQ,
) -> "Result":
    """Compare the collocates of two words, or of one word in two corpora."""
    return warehouse.diff(
        word, other, corpus, against=against, pos=pos, relation=relation, measure=measure, top=top, min_freq=min_freq
    )


@command(app)
def similar(
    warehouse: Warehouse, word: Word, corpus: Corpus = None, pos: Pos = None, top: Top = 20, min_freq: MinFreq = 1
) -> "Result":
    """Show the words that share most collocates with a word."""
    return warehouse.similar(word, corpus, pos=pos, top=top, min_freq=min_freq)
