"""Zip files. A member goes by a path through its archive, such as texts.zip/news/a.txt."""

import os
import re
import zipfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, cast

from colloc_duck.errors import CollocError

# Text shrinks about fourfold and markup twentyfold. What is small may expand as it likes.
MAX_RATIO, SMALL_BYTES = 100, 32 << 20
_ARCHIVE_END = re.compile(r"\.zip(?=[/\\])", re.IGNORECASE)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def check_expansion(name: str, size: int, expanded: int, most: float = float("inf")) -> None:
    """Refuse a file that unpacks to far more than its size, or to more than `most` bytes."""
    if expanded > max(SMALL_BYTES, MAX_RATIO * size):
        limit = f"{MAX_RATIO} times its size"
    elif expanded > most:
        limit = f"{int(most) >> 20:,} MB"
    else:
        return
    raise CollocError(f"{name}: the file expands past the limit of {limit}. If it is sound, unpack it or split it.")


def open_zip(name: str, source: Path | BinaryIO, size: int, most: float = float("inf")) -> zipfile.ZipFile:
    """A zip file that is within the limits. No member is read past the size that it declares."""
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise CollocError(f"{name}: the file is damaged or has a password ({error}). Fetch or save it again.") from None
    entries = archive.infolist()
    check_expansion(name, size, sum(entry.file_size for entry in entries), most)
    usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(entry.flag_bits & _ENCRYPTED or entry.compress_type not in usual for entry in entries):
        raise CollocError(f"{name}: the file has a password or an unusual compression. Unpack it, and load the folder.")
    return archive


def member_sizes(name: str, archive: Path) -> dict[str, int]:
    """The files in an archive, by their paths within it."""
    try:
        return {member: entry.file_size for member, entry in _opened(archive)[1].items()}
    except CollocError as error:
        raise CollocError(name + str(error).removeprefix(str(archive.resolve()))) from None


def on_disk(path: str) -> str:
    """The archive that a path leads through, or else the path itself."""
    starts = (path[: found.end()] for found in _ARCHIVE_END.finditer(path))
    return next((start for start in starts if Path(start).is_file()), path)


def open_file(path: str) -> BinaryIO:
    """A file on disk or in an archive."""
    if (outer := on_disk(path)) == path:
        return open(path, "rb")  # noqa: PTH123
    archive, members = _opened(Path(outer))
    try:
        return cast(BinaryIO, archive.open(members[path[len(outer) + 1 :]]))
    except (KeyError, zipfile.BadZipFile) as error:
        raise OSError("the zip file is damaged, or lacks this file") from error


def exists(path: str) -> bool:
    """Whether there is such a file. The members of an unreadable archive are not taken for gone."""
    if (outer := on_disk(path)) != path:
        with suppress(CollocError):
            return path[len(outer) + 1 :] in _opened(Path(outer))[1]
    return os.path.exists(outer)  # noqa: PTH110


def _opened(path: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    status = path.stat()
    return _contents(path.resolve(), status.st_size, status.st_ctime_ns, status.st_mtime_ns)


@lru_cache(1)  # Reading the directory again for each member would take quadratic time.
def _contents(path: Path, size: int, *_: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    archive = open_zip(str(path), path, size)
    return archive, {_member_path(entry): entry for entry in archive.infolist() if not entry.is_dir()}


def _member_path(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()  # macOS writes UTF-8 without saying so.
    return os.sep.join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))  # noqa: PTH118
