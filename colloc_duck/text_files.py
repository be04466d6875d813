"""The one way in which bytes become text: as UTF-8, with or without a BOM, unless the user names an encoding."""

import codecs
import io
from pathlib import Path
from typing import BinaryIO, cast

from colloc_duck.errors import CollocError
from colloc_duck.voice import option

MAX_BYTES = 1 << 30
UTF8 = "utf-8-sig"
codecs.register_error("colloc-duck", lambda error: ("\0", cast(UnicodeError, error).end))  # type: ignore[attr-defined]


def codec_of(encoding: str | None) -> str:
    """Python's name for the encoding that a user names."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        cure = "Try cp1252, cp1256, latin-1 or utf-16."
        raise CollocError(f"{option('encoding', encoding)} is not an encoding. {cure}") from None
    return UTF8 if codecs.lookup(encoding or "utf-8").name == "utf-8" else str(encoding)


def open_text(stream: BinaryIO, encoding: str | None = None) -> io.TextIOWrapper:
    """Text whose lines end in a line feed. What cannot be decoded becomes NUL, so that its line can be named."""
    return io.TextIOWrapper(stream, codec_of(encoding), errors="colloc-duck")


def read_text(path: Path, encoding: str | None = None, *, can_name_encoding: bool = False) -> str:
    """The whole of a file that a user wrote."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise CollocError(
                f"{path}: the file may be at most {MAX_BYTES >> 30} GB. Split it, or remove unused parts."
            )
        with open_text(path.open("rb"), encoding) as stream:
            text = stream.read()
    except (FileNotFoundError, IsADirectoryError):
        raise CollocError(f"{path}: no such file. Check the path.") from None
    except OSError as error:
        raise CollocError(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeError:
        text = "\0"  # UTF-16 without its BOM
    if (fault := text.find("\0")) >= 0:
        line = text.count("\n", 0, fault) + 1
        other = f", or name its encoding with {option('encoding')}" * can_name_encoding
        cause = f"the text is not {(encoding or 'utf-8').upper()}, or has NUL bytes"
        raise CollocError(f"{path}:{line}: {cause}. Save it as UTF-8{other}.")
    return text
