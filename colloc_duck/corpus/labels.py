"""Keeps dependency labels of other schemes from being counted as UD's."""

from collections.abc import Sequence

from colloc_duck.errors import CollocError, listing
from colloc_duck.grammars.model import Grammar
from colloc_duck.ingest.labels import MOST_FOREIGN, is_ud
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

_UD_GRAMMARS = ("ud", "ud-basic", "garcia2019")


def foreign_labels(session: Session, corpus: Corpus) -> str | None:
    """A sentence that names the files whose labels are not UD's, if there are any."""
    labels = session.rows("select distinct deprel from {{ corpus }}.links where deprel is not null", corpus=corpus)
    if not (foreign := [label for (label,) in labels if not is_ud(label)]):
        return None
    if not (files := session.rows("load/foreign_labels.sql", corpus=corpus, foreign=foreign, most=MOST_FOREIGN)):
        return None
    names, examples = listing([name for name, _ in files]), ", ".join(files[0][1])
    return f"The dependency labels of {names}, such as {examples}, are not UD's, and no conversion knows them."


def require_ud_labels(session: Session, corpus: Corpus, grammars: Sequence[Grammar]) -> None:
    """Refuse a built-in grammar of UD's labels for a corpus that has others."""
    for grammar in grammars:
        if grammar.name in _UD_GRAMMARS and (foreign := foreign_labels(session, corpus)):
            raise CollocError(
                f"{foreign} The grammar {grammar.name} would miscount them. Pass {option('grammar', 'tags')}, or a "
                "grammar of your own that names those labels."
            )
