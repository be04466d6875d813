"""A pair's wording: its citation form, as a dictionary prints it."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from colloc_duck.grammars.language import language
from colloc_duck.grammars.model import Arc
from colloc_duck.lookup.sampling import batches
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import stored_families
from colloc_duck.warehouse.session import Session

# A pair is read at a few of the distances that its words have, and a few times at each.
DISTANCES, READINGS = 3, 8
Rules = list[list[str]]


@dataclass(frozen=True)
class CitationStyle:
    """The table `citation` of a language's file. grammars/languages/default.toml explains it."""

    as_written: bool = False
    verb_first: bool | None = None
    subject_first: bool = False
    bare_subjects: bool = False
    plain_objects: str | None = None
    endings: dict[str, Rules] = field(default_factory=dict)
    stems: Rules = field(default_factory=list)
    agreement: dict[str, Rules] = field(default_factory=dict)
    respell: Rules = field(default_factory=list)


def citation_style(session: Session, corpus: Corpus) -> CitationStyle:
    is_arabic = session.value("lookup/wording_arabic.sql", corpus=corpus)
    return CitationStyle(**(language("ar") if is_arabic else corpus.rules).citation)


def needs_wording(session: Session, corpus: Corpus) -> bool:
    """Whether pairs are hard to read as lemmas. Arabic ones lose their article, and often their spelling."""
    return corpus.has_tokens and citation_style(session, corpus).as_written


def wordings(session: Session, corpus: Corpus, pairs: Any, occurrences: str | None = None) -> pa.ChunkedArray:
    """The wording of each pair, in their order. The arguments are those of `sampling.batches`."""
    corpus.require_tokens("wordings")
    subjects = [
        family.first
        for family in stored_families(session, corpus)
        if isinstance(family.relation, Arc) and "nsubj" in family.relation.deprel
    ]
    values = {"corpus": corpus, "style": citation_style(session, corpus), "subjects": subjects}
    found = []
    for batch in batches(session, corpus, pairs, DISTANCES * READINGS, occurrences):
        session.run("lookup/wording_sample.sql", batch=batch, distances=DISTANCES, readings=READINGS, **values)
        session.run("lookup/wording_tokens.sql", **values)
        found.append(session.table("lookup/wording.sql", batch=batch, **values))
    return pa.concat_tables(found)["wording"]
