"""The metadata fields of documents and sentences, from a corpus's comments or from a user's table."""

import unicodedata
from collections.abc import Iterable

import duckdb

from colloc_duck.errors import CollocError, unknown
from colloc_duck.output.result import Result
from colloc_duck.patterns import boundary_fault, unicode_classes
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

LABELS = {"doc_id": "document", "sent_id": "sentence", "source": "document", "file": "document"}
NUMBERS = {"document": "document", "sentence": "sentence"}


def checked_pattern(session: Session, pattern: str, place: str) -> str:
    """A user's regular expression with Unicode's classes, once DuckDB has accepted it."""
    if fault := boundary_fault(pattern):
        raise CollocError(f"{place}: {fault}.")
    widened = unicode_classes(unicodedata.normalize("NFC", pattern))
    try:
        session.run("select regexp_matches('', $pattern)", pattern=widened)
    except duckdb.InvalidInputException as error:
        cause = str(error).splitlines()[0].partition(": ")[2]
        raise CollocError(
            f"{place}: {pattern} is not a regular expression ({cause}). Put \\ before a sign that stands for itself."
        ) from None
    return widened


def field_levels(session: Session, corpus: Corpus, *, every_sentence: bool = True) -> dict[str, str]:
    """Each field, and whether it describes a `document` or a `sentence`. Reading every sentence is the slow part."""
    found = session.rows("subcorpus/fields.sql", corpus=corpus, documents=None, sentences=None if every_sentence else 0)
    has_own_folder = any(name.lower() == "folder" for name, _ in found)
    return LABELS | dict(found) | ({} if has_own_folder else {"folder": "document"})


def find_field(session: Session, corpus: Corpus, name: str, others: Iterable[str] = ()) -> str:
    """The field that a user names, in any letter case. `others` are also offered if there is none."""
    name = unicodedata.normalize("NFC", name).strip()
    # Most fields appear early on, which spares reading all comments.
    early = session.rows("subcorpus/fields.sql", corpus=corpus, documents=100, sentences=1000)
    if name in LABELS | NUMBERS | dict(early):
        return name
    fields = [*field_levels(session, corpus), *NUMBERS]
    for field in sorted(fields, key=lambda field: field != name):
        if field.lower() in (name.lower(), name.lower().removeprefix("meta::")):
            return field
    raise unknown("metadata field", name, [*others, *fields])


def describe(
    session: Session, corpus: Corpus, fields: Iterable[str], after_document: int = 0, *, with_sentences: bool = True
) -> list[str]:
    """Fill the temporary table `described` with these fields of each sentence, and return them in its order."""
    distinct = list(dict.fromkeys(fields))
    session.run(
        "subcorpus/described.sql",
        corpus=corpus,
        fields=distinct,
        after_document=after_document,
        with_sentences=with_sentences,
    )
    return distinct


def describe_briefly(session: Session, corpus: Corpus, fields: list[str]) -> tuple[list[str], str]:
    """The same, with one row a document if no sentence differs from its document. Also says what a row is."""
    levels = {field: (LABELS | NUMBERS).get(field) for field in fields}
    commented = [field for field, level in levels.items() if level is None]
    differ = "sentence" in levels.values() or bool(
        commented and session.value("subcorpus/in_sentences.sql", corpus=corpus, fields=commented)
    )
    return describe(session, corpus, fields, with_sentences=differ), "sentence" if differ else "document"


def list_fields(session: Session, corpus: Corpus) -> Result:
    """One row for each field that has a value."""
    corpus.require_tokens("metadata")
    return session.result("subcorpus/field_summary.sql", corpus=corpus)


def list_values(session: Session, corpus: Corpus, field: str) -> Result:
    """One row for each value of a field, with the size of its part of the corpus."""
    corpus.require_tokens("metadata")
    describe(session, corpus, [find_field(session, corpus, field)])
    return session.result("subcorpus/values.sql")
