"""How a warehouse names the files that it was made from, so that it can be moved with them, and shared."""

import os
from collections.abc import Callable
from pathlib import Path

from colloc_duck.paths import below, home_prefixes
from colloc_duck.warehouse.session import Session

# The tables that record where a file lies, and the column that does.
PLACES = {
    "coded.sources": "path",
    "coded.files": "path",
    "coded.subcorpus_tables": "path",
    "coded.golds": "sources",
    "coded_rounds.judgements": "path",
}


class Places:
    """Turns paths into places, as seen from a warehouse's folder, and back."""

    def __init__(self, warehouse: Path) -> None:
        self.folder, self.home = str(warehouse.resolve().parent), home_prefixes()
        self.is_at_home = below(self.folder + os.sep, self.home) is not None

    def of(self, path: str) -> str:
        """The place of an absolute path: from `~`, if the way from the warehouse would name the home folder."""
        if not self.is_at_home and (rest := below(path, self.home)):
            place = f"~/{rest}"
        elif os.path.splitdrive(path)[0] != os.path.splitdrive(self.folder)[0]:
            place = path
        else:
            place = below(path, (self.folder + os.sep,)) or os.path.relpath(path, self.folder)
            place = "./" * place.startswith("~") + place
        return place.replace(os.sep, "/")

    def path(self, place: str) -> str:
        """The absolute path that a place stands for."""
        start = self.home[-1] if place.startswith("~/") and self.home else self.folder
        return os.path.normpath(os.path.join(start, place.removeprefix("~/")))  # noqa: PTH118


def place_of(file: str | os.PathLike[str], warehouse: Path) -> str:
    """Where a file lies, as a warehouse records it."""
    return Places(warehouse).of(str(Path(file).expanduser().resolve()))


def located(place: str, warehouse: Path) -> str:
    """The absolute path of what a warehouse has recorded."""
    return Places(warehouse).path(place)


def rewrite_places(session: Session, table: str, rewrite: Callable[[str], str], **row: object) -> None:
    """Change the places in one of PLACES: in all its rows, or in those with these values."""
    values = {"table": table, "column": PLACES[table], "row": row}
    before = [place for (place,) in session.rows("corpus/places.sql", **values)]
    session.run("corpus/rewrite_places.sql", before=before, after=list(map(rewrite, before)), **values)
