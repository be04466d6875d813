"""How a warehouse names the files that it was made from, so that it can be moved with them, and shared."""

import os
from pathlib import Path, PurePath


def as_typed(path: str | os.PathLike[str]) -> str:
    """A name that the user gave, with the `~` put back that a shell turned into the home folder."""
    text = os.fspath(path)
    for home in (Path.home(), Path.home().resolve()):
        if home != home.parent and PurePath(text).is_relative_to(home):
            return str("~" / PurePath(text).relative_to(home))
    return text


def place_of(file: str | os.PathLike[str], warehouse: Path) -> str:
    """Where a file lies, seen from the warehouse's folder; or from `~`, if the way there would name the home folder."""
    file, folder = Path(file).expanduser().absolute(), warehouse.resolve().parent
    if as_typed(file).startswith("~") and not as_typed(folder).startswith("~"):
        return PurePath(as_typed(file)).as_posix()
    if file.drive != folder.drive:
        return file.as_posix()
    place = PurePath(os.path.relpath(file, folder)).as_posix()
    return f"./{place}" if place.startswith("~") else place


def located(place: str, warehouse: Path) -> str:
    """The absolute path that a stored place stands for."""
    start = Path.home().resolve() if place.startswith("~/") else warehouse.resolve().parent
    return os.path.normpath(start / place.removeprefix("~/"))
