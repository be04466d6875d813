"""What a load asks for, and the reading of its files on one machine: this one, or a worker of a cluster."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from colloc_duck.corpus.storing import store_batches
from colloc_duck.grammars.model import Grammar
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.pipeline import CHUNK_BYTES, read_batches
from colloc_duck.ingest.sources import Ledger
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.progress import progress
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

if TYPE_CHECKING:
    from colloc_duck.corpus.added_fields import AddedFields

with lazy_imports():
    from colloc_duck.parsers import raw_text
    from colloc_duck.parsers.choice import installed_parser, make_parser
    from colloc_duck.parsers.spacy_parser import LoadedPipeline


@dataclass
class Load:
    """What to load, and how. `namesake` is what the corpus is named after, if the user gave it no name."""

    name: str
    inputs: Sequence[Input]
    grammars: Sequence[Grammar] = ()
    language: str | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    parsing: "raw_text.ParsePlan | None" = None
    fields: "AddedFields | None" = None
    folders: Sequence[Path] = ()
    namesake: Path | None = None
    skip_invalid: bool = False
    dedupe: bool | None = None
    prune: bool = False
    counts_only: bool = False
    scheduler: str | None = None
    chunk_bytes: int | None = None
    notices: list[str] = field(default_factory=list)


def with_parser(load: Load, parser: object, warehouse: Path, save: Path | None = None) -> Load:
    """A load of raw text. `parser` is a name, a loaded spaCy pipeline, or None for the one that the language has."""
    ready = None if isinstance(parser, str | None) else LoadedPipeline(parser)
    name = ready.signature if ready else str(parser or installed_parser(load.language, load.inputs[0].name))
    own_language = (ready or make_parser(name)).language
    options = replace(load.options, parser=name)
    plan = raw_text.ParsePlan(options, raw_text.cache_folder(warehouse, load.name), save, load.skip_invalid, ready)
    return replace(load, options=options, parsing=plan, language=load.language or own_language)


def read_files(session: Session, corpus: Corpus, load: Load, ledger: Ledger) -> pa.Table | None:
    """Store the tokens of the content that the ledger does not know, and return the counts of its words."""
    plain = all(file.size and not file.is_compressed for file in load.inputs[:100])
    total = sum(file.size for file in load.inputs) if plain else None
    if load.parsing:
        with progress("Parsing", total, "B") as bar:
            load.notices += load.parsing.run(load.inputs, ledger, session.resources.threads, bar.update)
    with progress("Reading", None if load.parsing else total, "B") as bar:
        batches = read_batches(
            load.inputs,
            ledger,
            load.options,
            threads=session.resources.threads,
            skip_invalid=load.skip_invalid,
            chunk_bytes=load.chunk_bytes
            or min(CHUNK_BYTES, session.resources.memory // (80 * session.resources.threads)),
            advance=bar.update,
        )
        notices, word_counts = store_batches(session, corpus, batches)
    load.notices += notices
    return word_counts
