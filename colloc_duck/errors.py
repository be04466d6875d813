"""The errors that users can act on, and the wording of messages."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class CollocError(Exception):
    """A problem with the user's input or files. The message names the place, the cause and the cure."""


def unknown(kind: str, name: str, known: Iterable[str], place: str = "") -> CollocError:
    """The error for a name that is not one of the known ones, with the nearest of those."""
    names = list(known)
    by_lower = {each.lower(): each for each in names}
    nearest = get_close_matches(name.lower(), by_lower, n=1)
    hint = f" Did you mean {by_lower[nearest[0]]!r}?" if nearest else ""
    listed = ", ".join(names[:40]) + (", ..." if len(names) > 40 else "")
    choices = f" Choose from: {listed}." if names else " There are none yet."
    return CollocError(f"{place + ': there' if place else 'There'} is no {kind} {name!r}.{hint}{choices}")


def counted(count: int, noun: str) -> str:
    """A number and its noun, for a message."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(names: Sequence[str]) -> str:
    """The first few of some files, for a message."""
    return ", ".join(names[:3]) + (f" and {counted(len(names) - 3, 'more file')}" if len(names) > 3 else "")
