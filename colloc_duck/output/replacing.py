"""Puts a new file in the place of an old one, whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colloc_duck.errors import CollocError
from colloc_duck.output.guard import check_output


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the guard allows it and the block succeeds."""
    path = path.expanduser()
    try:
        check_output(path)
        with _draft(path) as draft:
            yield draft
            check_output(path, draft)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CollocError(f"{path}: {error.strerror or error}. Nothing was written.") from error


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    if path.is_dir():
        raise CollocError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device
        return
    path = Path(os.path.realpath(path))  # `resolve` raises for a link to itself.
    path.parent.mkdir(parents=True, exist_ok=True)
    for stale in path.parent.glob(".*.colloc-duck-part*"):
        if stale.name.startswith(f".{path.name}."):
            stale.unlink(missing_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.colloc-duck-part{path.suffix}")
    try:
        yield draft
        with suppress(FileNotFoundError):
            keep_access(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def keep_access(old: Path, new: Path) -> None:
    """Give a file the group, the owner and the permissions of the one that it replaces, as far as this user may."""
    status = old.stat()
    if hasattr(os, "chown"):
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, *owner)
    shutil.copymode(old, new)
