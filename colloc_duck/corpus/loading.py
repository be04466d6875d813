"""Loads files into a corpus: new content is added, changed files are replaced, and the rest is skipped."""

import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.corpus.added_fields import AddedFields, add_fields, keep_fields, kept_fields
from colloc_duck.corpus.cluster import read_on_cluster
from colloc_duck.corpus.files import File, stored_files
from colloc_duck.corpus.reading import Load, read_files
from colloc_duck.corpus.recognition import recognise_loaded
from colloc_duck.corpus.shards import Shard, add_texts, detach, next_numbers
from colloc_duck.corpus.subcorpora import emptied_notice, refresh_subcorpora
from colloc_duck.corpus.updating import Update, open_corpus, update_corpus
from colloc_duck.errors import CollocError, listing
from colloc_duck.ingest.inputs import plain_name
from colloc_duck.ingest.sources import Ledger, Source, digest_of
from colloc_duck.paths import as_typed
from colloc_duck.version import __version__
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus
from colloc_duck.warehouse.families import stored_grammars
from colloc_duck.warehouse.schema import FORMAT_VERSION
from colloc_duck.warehouse.session import Session


def load_corpus(session: Session, load: Load) -> None:
    """Bring the corpus up to date with the files. What the user should know is added to `load.notices`."""
    corpus = open_corpus(session, load.name, counts_only=load.counts_only)
    known, kept = stored_files(session, corpus), kept_fields(session, corpus)
    if kept and kept.table and not load.fields:
        load.inputs = [file for file in load.inputs if file.path != str(kept.table)] or load.inputs
    described = {(file.source, file.name) for file in known}
    ledger = _open_ledger(session, corpus, load, known)
    is_stranger = bool(known and load.namesake and not any(_lies_in(file, load.namesake) for file in known))
    # Spare the reading if there is no doubt: no known file can have moved here, and the first one is no copy.
    if is_stranger and load.inputs[0].path and not any(file.is_gone for file in known):  # noqa: SIM102
        if digest_of(load.inputs[0]) not in {file.digest for file in known}:
            raise _unrelated(corpus, known, load)
    start = next_numbers(session, corpus)
    shards, word_counts = _read(session, corpus, load, ledger)
    read = _record_sources(session, corpus, load, ledger)
    paths = {file.path for file in known}
    earlier = recognise_loaded(session, corpus, known, read)
    digests = {file.digest for file in known}
    has_new = any(file not in earlier and file.digest not in digests for file in read)
    if is_stranger and has_new and not any(old.path for old in earlier.values()):
        raise _unrelated(corpus, known, load)
    if known and corpus.language and load.language not in (None, corpus.language):
        if has_new:
            raise CollocError(
                f"Corpus {corpus.name!r} is in {corpus.language}, but these files are in {load.language}. "
                f"Load them into another with {option('corpus', 'NAME')}."
            )
        load.notices.append(f"The corpus's language is now {load.language}, not {corpus.language}.")
    for new, old in earlier.items():
        if new.path and new.path not in paths:
            old.name, old.path = new.name, new.path
    files = _with_read(known, read, earlier, ledger, load.notices)
    files = _without_gone(files, read, earlier, load)
    update = Update(files, start, shards, load.grammars, load.language, load.dedupe, load.counts_only, load.notices)
    session.changed = update_corpus(session, corpus, replace(update, word_counts=word_counts))
    detach(session, shards)
    if load.fields:
        keep_fields(session, corpus, load.fields)
        session.changed |= kept_fields(session, corpus) != kept
        sources = {file.source for file in read}
        _describe(session, corpus, load, load.fields, [file for file in files if file.source in sources])
    elif kept and (kept.pattern or kept.table) and corpus.has_tokens and not load.counts_only:
        sources = {source for source, _ in described ^ {(file.source, file.name) for file in files}}
        _describe_as_before(session, corpus, load, kept, [file for file in files if file.source in sources])


def _describe_as_before(session: Session, corpus: Corpus, load: Load, kept: AddedFields, files: Sequence[File]) -> None:
    """Give new, changed and renamed files their fields in the way that an earlier load asked for."""
    if unmatched := [file.name for file in files if kept.of_name(file.name) is None]:
        load.notices.append(f"The corpus's {option('name_pattern')} does not match {listing(unmatched)}.")
    try:
        if files:
            _describe(session, corpus, load, kept, files)
    except CollocError as error:
        cure = f"Name another with {option('table')}, or pass an empty {option('name_pattern')} to add no fields."
        raise CollocError(f"{error} The corpus takes its metadata from that table. {cure}") from None


def _describe(session: Session, corpus: Corpus, load: Load, fields: AddedFields, files: Sequence[File]) -> None:
    """Add the fields that the load asks for, once the files have their final names."""
    corpus = find_corpus(session, corpus.name)
    corpus.require_tokens("metadata")
    if add_fields(session, corpus, fields, files, load.notices):
        session.changed = True
        load.notices += refresh_subcorpora(session, corpus)
        # A subcorpus that was empty without the fields may no longer be.
        outdated = {emptied_notice(each.name) for each in corpora(session) if each.tokens}
        load.notices[:] = [notice for notice in load.notices if notice not in outdated]


def _lies_in(file: File, place: Path) -> bool:
    return file.path is not None and f"{file.path}{os.sep}".startswith(os.path.join(place, ""))  # noqa: PTH118


def _told_apart(files: Iterable[File], typed: set[str]) -> list[str]:
    """The names of known files, or their paths where a file that is being loaded has the same name."""
    return [file.path if file.path and file.name in typed else file.name for file in files]


def _unrelated(corpus: Corpus, known: Sequence[File], load: Load) -> CollocError:
    typed = {as_typed(file.name) for file in load.inputs}
    return CollocError(
        f"There is already a corpus {corpus.name!r}, from {listing(_told_apart(known, typed))}. To load "
        f"{listing([file.name for file in load.inputs])} apart from it, pass {option('corpus')} with another name; "
        f"to add to it, pass {option('corpus', corpus.name)}."
    )


def _open_ledger(session: Session, corpus: Corpus, load: Load, known: Sequence[File]) -> Ledger:
    """The content that need not be read again."""
    dedupes = corpus.dedupes or bool(load.dedupe)
    current = session.rows("load/sources.sql", corpus=corpus, options=load.options.signature(), dedupes=dedupes)
    paths = {file.source: file.path for file in known}
    sources = [Source(number, "", paths[number], opening, digest) for number, opening, digest in current]
    return Ledger(sources, max(paths, default=0) + 1, session.scratch / "spool")


def _read(session: Session, corpus: Corpus, load: Load, ledger: Ledger) -> tuple[list[Shard], pa.Table | None]:
    """The shards that a cluster has built, or else the counts of the words that were stored here."""
    if not load.scheduler:
        return [], read_files(session, corpus, load, ledger)
    grammars = load.grammars or stored_grammars(session, corpus)
    counts_only = load.counts_only or not corpus.has_tokens
    task = replace(load, grammars=grammars, counts_only=counts_only, dedupe=load.dedupe or corpus.dedupes)
    task = replace(task, language=load.language or corpus.language, fields=None)
    if shards := read_on_cluster(session, task, ledger):
        add_texts(session, corpus, shards)
    return shards, None


def _record_sources(session: Session, corpus: Corpus, load: Load, ledger: Ledger) -> list[File]:
    """Store the new sources, and return every file that was read or skipped."""
    options, now = load.options.signature(), time.time_ns() // 1000
    added = [
        File(as_typed(each.name), each.path, each.number, each.digest, options, now, opening=each.opening)
        for each in ledger.added.values()
    ]
    columns = {"source": pa.int32()} | dict.fromkeys(("name", "opening", "digest"), pa.string())
    session.run(
        "load/record_sources.sql",
        corpus=corpus,
        arriving=table_of_rows(((file.source, file.name, file.opening, file.digest) for file in added), columns),
        options=options,
        version=__version__,
        format=FORMAT_VERSION,
    )
    return added + [
        File(as_typed(file.name), file.path, twin.number, twin.digest, options, now) for file, twin in ledger.skipped
    ]


def _with_read(
    known: Sequence[File], read: Sequence[File], earlier: dict[File, File], ledger: Ledger, notices: list[str]
) -> list[File]:
    """The corpus's files, with those just read in place of their earlier selves."""
    files, replaced, skipped = list(known), [], []
    latest = max((file.changed_at for file in known), default=0)
    for new in read:
        new.changed_at = max(new.changed_at, latest + 1)  # Clocks differ between machines.
        old = earlier.get(new)
        if old and old.source != new.source:
            replaced.append(old.name)
            old.source, old.digest, old.changed_at = new.source, new.digest, new.changed_at
        elif new.source not in ledger.added or ledger.added[new.source].path != new.path:
            skipped.append(new.name)
        if not old and (new.path or new.source in ledger.added):
            files.append(new)
    notices += [f"Replaced {listing(replaced)}: changed since the last load."] * bool(replaced)
    notices += [f"Skipped {listing(skipped)}: already in the corpus."] * bool(skipped)
    return files


def _without_gone(files: list[File], read: Sequence[File], earlier: dict[File, File], load: Load) -> list[File]:
    """Mention the files that are missing where this load has looked, or with `prune` leave them out."""
    loaded = {file.path for file in load.inputs}
    beside = {os.path.dirname(path) for path in loaded if path}  # noqa: PTH120
    names, typed = {plain_name(file.name) for file in read if file not in earlier}, {file.name for file in read}
    gone = dict.fromkeys(
        file
        for file in files
        if file.path
        and file.path not in loaded
        and (
            os.path.dirname(file.path) in beside  # noqa: PTH120
            or plain_name(file.name) in names
            or file.name in typed
            or any(_lies_in(file, folder) for folder in load.folders)
        )
        and file.is_gone
    )
    present = {file.content for file in files if file not in gone}
    missed = dict.fromkeys(file for file in gone if file.content not in present)
    if shown := listing(_told_apart(missed, typed)):
        load.notices.append(
            f"Dropped {shown}: no longer there."
            if load.prune
            else f"No longer there, but still counted: {shown}. "
            f"To drop what is gone, load again with {option('prune', True)}."
        )
    return [file for file in files if file not in gone or (file in missed and not load.prune)]
