"""The lock that lets one command at a time write a warehouse, and the folder in which it does so."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colloc_duck.lazy import lazy_imports

with lazy_imports():
    import filelock


@contextmanager
def work_folder(target: Path) -> Iterator[Path]:
    """An empty private folder beside the file. What a killed command left there is cleared away."""
    target.parent.mkdir(parents=True, exist_ok=True)
    folder = target.with_name(f".{target.name}.work")
    with _locked(target):
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """The system releases this lock when its process dies."""
    path = target.with_name(f".{target.name}.lock")
    held: list[os.stat_result] = []
    lock = filelock.FileLock(path, on_acquired=lambda descriptor: held.append(os.fstat(descriptor)))
    while True:
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            print(f"Another command is writing to {target.name}. Waiting for it to finish.", file=sys.stderr)
            lock.acquire()
        # Each holder removes the file, and a lock on a removed file keeps nobody out.
        with suppress(FileNotFoundError):
            if os.path.samestat(held[-1], path.stat()):
                break
        lock.release()
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()
