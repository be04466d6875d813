"""Copies a file. Where the file system can clone it, as Btrfs, XFS and APFS can, that takes no time or space."""

import ctypes
import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "linux":
    import fcntl

_FICLONE = 0x40049409  # From linux/fs.h. Python has the name from 3.12 on.


def clone(source: Path, copy: Path) -> None:
    """Create the file `copy`."""
    if sys.platform == "darwin" and ctypes.CDLL(None).clonefile(os.fsencode(source), os.fsencode(copy), 0) == 0:
        copy.chmod(copy.stat().st_mode | stat.S_IWUSR)  # Such a clone of a read-only file is read-only.
        return
    if sys.platform == "linux":
        with source.open("rb") as original, copy.open("wb") as new, suppress(OSError):
            fcntl.ioctl(new, _FICLONE, original.fileno())
            return
    shutil.copyfile(source, copy)
