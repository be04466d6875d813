"""Joins a corpus of another warehouse to one of ours. Of a file that both have, the later version counts."""

from collections.abc import Sequence
from pathlib import Path

from colloc_duck.corpus.files import File, stored_files
from colloc_duck.corpus.recognition import recognise_merged
from colloc_duck.corpus.shards import Shard, add_texts, next_numbers
from colloc_duck.corpus.updating import Update, open_corpus, update_corpus
from colloc_duck.errors import CollocError, counted, listing
from colloc_duck.warehouse.corpora import find_corpus, named_corpus
from colloc_duck.warehouse.session import Session


def join_corpus(session: Session, path: Path, shard: Shard, name: str) -> list[str]:
    """Add a corpus of the warehouse at `path`, which is attached, to the corpus `name`. Return notices."""
    part, is_new = shard.corpus, named_corpus(session, name) is None
    corpus = open_corpus(session, name, counts_only=not part.has_tokens)
    if corpus.language and part.language and corpus.language != part.language:
        raise CollocError(f"{path}: {part.name!r} is in {part.language}, but {name!r} is in {corpus.language}.")
    ours, theirs = stored_files(session, corpus), stored_files(session, part, path, shard.catalog)
    shard.source_offset = max((file.source for file in ours), default=0)
    readings = {(file.content, file.options): file.source for file in ours}
    for file in theirs:
        file.source = readings.get((file.content, file.options), file.source + shard.source_offset)
    shards = [shard] if is_new or any(file.source > shard.source_offset for file in theirs) else []
    start = next_numbers(session, corpus)
    if shards:
        add_texts(session, corpus, shards)
        session.run("merge/sources.sql", corpus=corpus, shard=shard)
    files, notices = _combined(ours, theirs, recognise_merged(session, corpus, ours, theirs))
    dedupe = part.dedupes and part.has_tokens if is_new else None
    update = Update(files, start, shards, (), part.language, dedupe, not part.has_tokens, notices)
    update_corpus(session, corpus, update)
    if not shards and not notices:
        return [f"Skipped {part.name} of {path}: {name} has all its files already."]
    tokens = counted(find_corpus(session, name).tokens, "token")
    return [*notices, f"Added {part.name} of {path} to {name}, which now has {tokens}."]


def _combined(ours: Sequence[File], theirs: Sequence[File], same: dict[File, File]) -> tuple[list[File], list[str]]:
    sources = {file.source for file in ours}
    files = list(ours)
    replaced, outdated, repeated, clashing = list[str](), list[str](), list[str](), list[str]()
    places = {file.path: file for file in ours if file.path}
    for new in theirs:
        old, rival = same.get(new), places.get(new.path or "")
        clashing += [new.name] * bool(rival and not old and rival.digest != new.digest)
        # A later load replaces whatever claims a place, and a warehouse from elsewhere may point at strangers.
        if (not old or old.is_gone) and new.is_in_place:
            if rival:
                rival.path = None
            if old:
                old.name, old.path = new.name, new.path
        else:
            new.path = None
        if not old:
            repeated += [new.name] * (new.source in sources)
            files.append(new)
            continue
        differs = (new.digest, new.options) != (old.digest, old.options)
        is_later = new.changed_at > old.changed_at
        if differs and is_later:
            old.source, old.digest = new.source, new.digest
        (repeated if not differs else replaced if is_later else outdated).append(new.name)
        old.versions, old.changed_at = old.versions + new.versions, max(old.changed_at, new.changed_at)
    reports = {
        "Replaced {}: the other warehouse has a later version.": replaced,
        "Skipped {}: this warehouse has a later version.": outdated,
        "Skipped {}: already in the corpus.": repeated * (len(repeated) < len(theirs)),
        "Both warehouses have {}, but with unrelated text, so both count.": clashing,
    }
    return files, [report.format(listing(names)) for report, names in reports.items() if names]
