"""Tells which arriving files are ones that a corpus has, though they may have moved, changed or both.

A name alone is never enough: en/train.conllu and pt/train.conllu are unrelated, even when one has been deleted.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import PurePath

from colloc_duck.corpus.files import File
from colloc_duck.ingest.inputs import plain_name
from colloc_duck.ingest.sources import EMPTY_DIGEST
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

Clue = Callable[[File], Iterable[Hashable]]


class _Pairing:
    """Pairs arriving files with known ones, one to one, by one clue after another."""

    def __init__(self, known: Sequence[File], arriving: Sequence[File]) -> None:
        self.known, self.arriving = dict.fromkeys(known), dict.fromkeys(arriving)
        self.pairs: dict[File, File] = {}

    def pair(self, new: File, old: File) -> None:
        if new in self.arriving and old in self.known:
            self.pairs[new] = old
            del self.arriving[new], self.known[old]

    def sharing(self, clue: Clue) -> Iterable[tuple[File, File]]:
        if not self.known:
            return ()
        index = defaultdict(list)
        for old in self.known:
            for key in clue(old):
                index[key].append(old)
        return ((new, old) for new in list(self.arriving) for key in clue(new) for old in index.get(key, ()))

    def by(self, clue: Clue) -> None:
        for new, old in self.sharing(clue):
            self.pair(new, old)

    def by_sentences(self, session: Session, corpus: Corpus, clue: Clue) -> None:
        """Of those that share a clue, pair the files that share most of their sentences. A pipe revises nothing."""
        candidates = defaultdict(list)
        for new, old in self.sharing(clue):
            if new.path:
                candidates[new.source, old.source].append((new, old))
        if candidates:
            later, earlier = zip(*candidates, strict=True)
            for sources in session.rows("load/revisions.sql", corpus=corpus, later=list(later), earlier=list(earlier)):
                for new, old in candidates[sources]:
                    self.pair(new, old)


def _by_path(file: File) -> list[str]:
    return [file.path] if file.path else []


def recognise_loaded(session: Session, corpus: Corpus, known: Sequence[File], read: Sequence[File]) -> dict[File, File]:
    """The known file that each of those just read is. Known files that have moved with their folder are followed."""
    pairing = _Pairing(known, read)
    pairing.by(_by_path)
    pairing.known = dict.fromkeys(file for file in pairing.known if pairing.arriving and file.is_gone)
    pairing.by(lambda file: [(file.digest, PurePath(path).parts[-2:]) for path in _by_path(file)])
    pairing.by(lambda file: [(file.digest, plain_name(file.name))])
    _follow_folders(pairing, {file.path for file in [*known, *pairing.pairs]})
    pairing.by(_by_path)
    pairing.by(lambda file: [file.digest] * (file.digest != EMPTY_DIGEST))
    pairing.by_sentences(session, corpus, lambda file: [plain_name(file.name)])
    return pairing.pairs


def recognise_merged(
    session: Session, corpus: Corpus, ours: Sequence[File], theirs: Sequence[File]
) -> dict[File, File]:
    """Our file that each of another warehouse's is. Parts from several machines may have other files in one place."""
    pairing = _Pairing(ours, theirs)
    pairing.by(lambda file: [(file.path, each) for each in [file.digest, *file.versions]])
    pairing.by(lambda file: file.versions)
    pairing.by_sentences(session, corpus, lambda file: [file.name, *_by_path(file)])
    return pairing.pairs


def _follow_folders(pairing: _Pairing, taken: set[str | None]) -> None:
    """Files that are gone have probably gone the same way as their neighbours."""
    moves = {}
    for new, old in pairing.pairs.items():
        if new.path and old.path and new.path != old.path and new.digest != EMPTY_DIGEST:
            before, after = PurePath(old.path).parent, PurePath(new.path).parent
            moves[before] = after
            while before.name and before.name == after.name:
                before, after = before.parent, after.parent
                moves.setdefault(before, after)
    for file in pairing.known if moves else ():
        if file.path and (folder := next((each for each in PurePath(file.path).parents if each in moves), None)):
            path = os.fspath(moves[folder] / PurePath(file.path).relative_to(folder))
            if path not in taken:
                taken.add(path)
                file.path = path
