"""Names files without the folders that nobody typed."""

import os
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent


@cache
def _spellings(name: str | Path) -> tuple[str, ...]:
    folder = Path(name)
    return tuple(f"{each}{os.sep}" for each in (folder, folder.resolve()) if each != each.parent)


def home_prefixes() -> tuple[str, ...]:
    """The ways in which a path in the home folder starts."""
    return _spellings(os.path.expanduser("~"))  # noqa: PTH111


def below(path: str, prefixes: tuple[str, ...]) -> str | None:
    """The rest of a path that starts in one of these ways."""
    return next((path.removeprefix(prefix) for prefix in prefixes if path.startswith(prefix)), None)


def as_typed(path: str | os.PathLike[str]) -> str:
    """A name that the user gave, with the `~` put back that a shell turned into the home folder."""
    name = os.fspath(path)
    for start, prefixes in ((_PACKAGE.name, _spellings(_PACKAGE)), ("~", home_prefixes())):
        if rest := below(name, prefixes):
            return f"{start}{os.sep}{rest}"
    return name
