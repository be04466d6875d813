"""The files of a corpus. Identical files share a source, which is stored and counted once."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.errors import unknown
from colloc_duck.ingest.archives import exists
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.sources import content_key, opening_of
from colloc_duck.ingest.texts import label_of
from colloc_duck.paths import as_typed
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.places import Places
from colloc_duck.warehouse.session import Session


@dataclass(eq=False)
class File:
    """`path` is absolute, or None for a pipe or a file of another machine. sql/schema/00_core.sql has the rest."""

    name: str
    path: str | None
    source: int
    digest: str
    options: str
    changed_at: int
    versions: list[str] = field(default_factory=list)
    opening: str = ""

    @property
    def content(self) -> object:
        return content_key(self.digest, self.path)

    @property
    def is_gone(self) -> bool:
        return self.path is None or not exists(self.path)

    @property
    def is_in_place(self) -> bool:
        """Whether what lies at its path begins as it does."""
        return self.path is not None and opening_of(Input(self.name, self.path, self.path)) == self.opening

    @property
    def order(self) -> tuple[bool, list[str], int]:
        """Of two files with the same text, the first in this order keeps it, whichever was loaded first."""
        return self.path is None, (self.path or "").split(os.sep), self.source  # noqa: PTH206


def stored_files(session: Session, corpus: Corpus, warehouse: Path | None = None, catalog: str = "") -> list[File]:
    """The files of a corpus in this warehouse, or in one that is attached as `catalog`."""
    places = Places(warehouse or session.path)
    files = [File(*row) for row in session.rows("load/files.sql", corpus=corpus, catalog=catalog)]
    for file in files:
        file.path = file.path and places.path(file.path)
        # A warehouse may have moved without its files.
        if file.path and file.name.startswith(("~" + os.sep, os.sep)) and file.is_gone:
            typed = Path(file.name).expanduser()
            file.path = str(typed.resolve()) if exists(str(typed)) else file.path
    return files


def store_files(session: Session, corpus: Corpus, files: Sequence[File]) -> tuple[bool, list[int]]:
    """Record the corpus's files. Return whether that changed anything, and the sources that no file has any more."""
    # Identical files count once, as they were last read.
    last_read = {file.content: file.source for file in sorted(files, key=lambda file: file.changed_at)}
    places, rows, firsts = Places(session.path), [], dict[int, File]()
    for file in sorted(files, key=lambda file: file.order):
        file.source = last_read[file.content]
        is_copy = firsts.setdefault(file.source, file) is not file
        rows.append(
            (file.source, file.name, file.path and places.of(file.path), is_copy, file.changed_at, file.versions)
        )
    columns = {"source": pa.int32(), "name": pa.string(), "path": pa.string(), "is_copy": pa.bool_()}
    arriving = table_of_rows(rows, columns | {"changed_at": pa.int64(), "versions": pa.list_(pa.string())})
    _relabel(session, corpus, firsts)
    return session.rows("load/store_files.sql", corpus=corpus, arriving=arriving)[0]  # type: ignore[return-value]


def _relabel(session: Session, corpus: Corpus, firsts: dict[int, File]) -> None:
    """A raw text's document is named after its file, and so follows when another name takes over."""
    renamed = [
        (source, label_of(name), label_of(firsts[source].name))
        for source, name in session.rows("load/parsed_sources.sql", corpus=corpus)
        if source in firsts and label_of(name) != label_of(firsts[source].name)
    ]
    if renamed:
        columns = {"source": pa.int32(), "before": pa.string(), "after": pa.string()}
        session.run("load/relabel.sql", corpus=corpus, renamed=table_of_rows(renamed, columns))


def find_files(corpus: Corpus, files: Sequence[File], names: Sequence[str]) -> list[File]:
    """The files that a user names, as the view `sources` does or by their paths. A folder stands for those in it."""
    chosen: list[File] = []
    for name in names:
        path = Path(name).expanduser().resolve()
        found = [file for file in files if name and file.path and PurePath(file.path).is_relative_to(path)]
        found = found or [file for file in files if file.name == as_typed(name)]
        if not found:
            raise unknown("file", name, dict.fromkeys(file.name for file in files), f"Corpus {corpus.name!r}")
        chosen += found
    return list(dict.fromkeys(chosen))
