"""Combines warehouses that were built apart."""

import shutil
from dataclasses import replace
from pathlib import Path

from colloc_duck.errors import CollocError, counted
from colloc_duck.warehouse.copying import merge_user_objects
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus, named_corpus, register_corpus
from colloc_duck.warehouse.counting import Selection
from colloc_duck.warehouse.families import stored_grammars
from colloc_duck.warehouse.file import attach, reading, writing
from colloc_duck.warehouse.loading import Load, count_added, finish_corpus, open_corpus, remove_sources
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.shards import Shard, add_texts, detach
from colloc_duck.warehouse.subcorpora import refresh_subcorpora

# What is copied whole under its name: the column with that name, the table that lists them, and the tables' pattern.
_NAMED = [
    ("gold", "coded.golds", r"coded\.gold.*"),
    ("model", "coded.models", r"coded\.model.*"),
    ("round", "coded_rounds.rounds", r"coded_rounds\..*"),
    ("embedding", "coded.embeddings", r"coded\.(embeddings|vectors)"),
    ("evaluation", "coded.evaluations", r"coded\.evaluation.*"),
]
# These can be made again, so one of the same name need not stop a merge.
_DERIVED = {"embedding", "evaluation"}


def merge_warehouse(session: Session, path: Path, into: str | None = None) -> list[str]:
    """Add all that another warehouse has, and return notices. Corpora of one name, or all with `into`, are joined."""
    if path.resolve() == session.path.resolve():
        raise CollocError(f"{path} is the warehouse being merged into. Name only the others.")
    with reading(path, session.resources) as other:
        theirs = corpora(other)
        grammars = {corpus.id: stored_grammars(other, corpus) for corpus in theirs}
    notices = []
    for corpus in theirs:
        if corpus.parent_id is None:
            notices += _merge_corpus(session, Shard(path, corpus, grammars[corpus.id]), into or corpus.name)
    attach(session.connection, path, "other")
    names = {corpus.id: into or corpus.name for corpus in theirs}
    for corpus in theirs:
        if corpus.parent_id is not None:
            notices += _merge_subcorpus(session, corpus, find_corpus(session, names[corpus.parent_id]))
    for kind, listing, pattern in _NAMED:
        notices += _merge_named(session, path, kind, listing, pattern)
    notices += merge_user_objects(session, path)
    session.run("detach other")
    return notices


def _merge_corpus(session: Session, shard: Shard, name: str) -> list[str]:
    is_new = named_corpus(session, name) is None
    load = Load(name, [], language=shard.corpus.language, counts_only=not shard.corpus.has_tokens)
    corpus = open_corpus(session, load)
    if corpus.language and load.language and corpus.language != load.language:
        raise CollocError(
            f"{shard.path}: {shard.corpus.name!r} is in {load.language}, but {name!r} is in {corpus.language}."
        )
    attach(session.connection, shard.path, "other")
    repeated, sources = session.rows("merge/repeated_sources.sql", corpus=corpus, theirs=shard.corpus)[0]
    session.run("detach other")
    if repeated and len(repeated) == sources and not is_new:
        return [f"Skipped {shard.corpus.name} of {shard.path}: {name} has all its files already."]
    if repeated:
        shard = _without_sources(session, shard, repeated)
        load.notices.append(f"Skipped {counted(len(repeated), 'file')} of {shard.corpus.name} that {name} has already.")
    query = "select coalesce(max(source), 0) from coded.sources where corpus_id = $id"
    shard.source_offset = session.value(query, id=corpus.id)
    new = Selection(session.rows("load/start.sql", corpus=corpus)[0][0])
    add_texts(session, corpus, [shard])
    session.run("merge/sources.sql", corpus=corpus, shard=shard)
    count_added(session, corpus, load, new, [shard])
    detach(session, [shard])
    return [*load.notices, f"Added {counted(shard.corpus.tokens, 'token')} to {name}."]


def _without_sources(session: Session, shard: Shard, sources: list[int]) -> Shard:
    """A copy of the shard from which these files have been taken out."""
    shard.corpus.require_tokens("leaving out the files that both warehouses have")
    copy = Path(shutil.copyfile(shard.path, session.scratch / "trimmed.duckdb"))
    with writing(copy, session.resources, publish=False) as trimmed:
        remove_sources(trimmed, shard.corpus, sources)
        finish_corpus(trimmed, shard.corpus)
        trimmed.compact = False
        return replace(shard, path=copy, corpus=find_corpus(trimmed, shard.corpus.name))


def _merge_subcorpus(session: Session, theirs: Corpus, parent: Corpus) -> list[str]:
    if named_corpus(session, theirs.name) or not parent.has_tokens:
        return [f"Left out the subcorpus {theirs.name}: its name is taken, or {parent.name} has no tokens."]
    session.run("merge/subcorpus.sql", corpus=register_corpus(session, theirs.name, parent), theirs=theirs)
    refresh_subcorpora(session, parent)
    return []


def _merge_named(session: Session, path: Path, kind: str, listing: str, pattern: str) -> list[str]:
    tables = [name for (name,) in session.rows("merge/tables.sql", pattern=pattern)]
    ours = session.rows("select {{ kind }} from {{ listing }}", kind=kind, listing=listing)
    # Rounds are numbered, since a later one overrules an earlier one.
    order = "number" if kind == "round" else kind
    notices = []
    for (name,) in session.rows(
        "select {{ kind }} from other.{{ listing }} order by {{ order }}", kind=kind, listing=listing, order=order
    ):
        values = {"kind": kind, "name": name, "tables": tables}
        if (name,) not in ours:
            session.run("merge/named.sql", **values)
            notices.append(f"Added the {kind} {name}.")
        elif kind not in _DERIVED and session.value("merge/differences.sql", listing=listing, **values):
            cure = "Import its sheets here instead" if kind == "round" else "Give one of them another name"
            raise CollocError(
                f"{path} has a different {kind} that is also called {name!r}. {cure}. Nothing was merged."
            )
    return notices
