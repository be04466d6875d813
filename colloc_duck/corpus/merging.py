"""Combines warehouses that were built apart."""

from pathlib import Path

from colloc_duck.corpus.added_fields import kept_fields, merge_fields
from colloc_duck.corpus.joining import join_corpus
from colloc_duck.corpus.shards import Shard
from colloc_duck.corpus.subcorpora import refresh_subcorpus
from colloc_duck.errors import CollocError
from colloc_duck.warehouse.cloning import clone
from colloc_duck.warehouse.copying import merge_user_objects
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus, named_corpus, register_corpus
from colloc_duck.warehouse.families import stored_grammars
from colloc_duck.warehouse.file import attach, reading
from colloc_duck.warehouse.migration import bring_up_to_date
from colloc_duck.warehouse.places import PLACES, Places, rewrite_places
from colloc_duck.warehouse.schema import FORMAT_VERSION
from colloc_duck.warehouse.session import Session

# What is copied whole under its name: the column with that name, the table that lists them, and the tables' pattern.
_NAMED = [
    ("gold", "coded.golds", r"coded\.gold.*"),
    ("model", "coded.models", r"coded\.model.*"),
    ("lexicon", "coded.lexicons", r"coded\.lexicon.*"),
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
        fields = {corpus.id: kept_fields(other, corpus) for corpus in theirs}
    _attach_other(session, path)
    notices = []
    for corpus in theirs:
        if corpus.parent_id is None:
            notices += join_corpus(session, path, Shard("other", corpus, grammars[corpus.id]), into or corpus.name)
            notices += merge_fields(session, find_corpus(session, into or corpus.name), fields[corpus.id], path)
    names = {corpus.id: into or corpus.name for corpus in theirs}
    for corpus in theirs:
        if corpus.parent_id is not None:
            notices += _merge_subcorpus(session, path, corpus, find_corpus(session, names[corpus.parent_id]))
    for kind, listing, pattern in _NAMED:
        notices += _merge_named(session, path, kind, listing, pattern)
    notices += merge_user_objects(session, path)
    session.run("detach other")
    return notices


def _attach_other(session: Session, path: Path) -> None:
    """Attach a warehouse as `other`; one of an older format as a migrated copy."""
    attach(session.connection, path, "other")
    if session.value("select version from other.coded.format") < FORMAT_VERSION:
        session.run("detach other")
        copy = session.scratch / "other.duckdb"
        copy.unlink(missing_ok=True)
        clone(path, copy)
        attach(session.connection, copy, "other", "read_write")
        session.run("use other")
        bring_up_to_date(Session(session.connection, path, session.resources), "other")
        session.run("use warehouse")


def _follow_places(session: Session, path: Path, tables: list[str], **row: object) -> None:
    """Rows that came from another warehouse name their files as seen from there."""
    here, there = Places(session.path), Places(path)
    for table in PLACES.keys() & tables:
        rewrite_places(session, table, lambda place: here.of(there.path(place)), **row)


def _merge_subcorpus(session: Session, path: Path, theirs: Corpus, parent: Corpus) -> list[str]:
    if named_corpus(session, theirs.name) or not parent.has_tokens:
        return [f"Left out the subcorpus {theirs.name}: its name is taken, or {parent.name} has no tokens."]
    corpus = register_corpus(session, theirs.name, parent)
    session.run("merge/subcorpus.sql", corpus=corpus, theirs=theirs)
    _follow_places(session, path, ["coded.subcorpus_tables"], corpus_id=corpus.id)
    refresh_subcorpus(session, parent, corpus)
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
            _follow_places(session, path, tables, **{kind: name})
            notices.append(f"Added the {kind} {name}.")
        elif session.value("merge/differences.sql", listing=listing, **values):
            if kind in _DERIVED:
                notices.append(f"Left out the {kind} {name} of {path}: a different one here has that name.")
                continue
            cure = "Import its sheets here instead" if kind == "round" else "Give one of them another name"
            raise CollocError(
                f"{path} has a different {kind} that is also called {name!r}. {cure}. Nothing was merged."
            )
    return notices
