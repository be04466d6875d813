"""Checks the encoding of every text file before any is parsed, so that all faults are named at once."""

import re
from contextlib import suppress
from dataclasses import replace

from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest.inputs import Input
from colloc_duck.text_files import codec_of, open_text
from colloc_duck.voice import option

_DECLARED = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_MOST_NAMED = 100


def declared_encodings(opening: bytes) -> list[str]:
    """What to try for HTML or XML that names its encoding. A page that was saved again may be UTF-8 all the same."""
    if found := _DECLARED.search(opening[:4096]):
        with suppress(CollocError):
            name = found[1].decode().lower()
            # Browsers read Latin-1 as cp1252 (encoding.spec.whatwg.org).
            return ["utf-8", "cp1252" if name in ("iso-8859-1", "latin1") else codec_of(name)]
    return []


def decoded(file: Input, encodings: list[str]) -> Input | int:
    """The file in the first encoding that fits all of it, or else the line at which the last one fails."""
    line = 0
    for encoding in encodings:
        if not (line := _failing_line(replace(file, encoding=None), encoding)):
            return replace(file, encoding=encoding if file.encoding or encoding != "utf-8" else None)
    return line


def _failing_line(file: Input, encoding: str) -> int:
    line = 1
    try:
        with file.open() as stream:
            text = open_text(stream, encoding)
            while block := text.read(1 << 20):
                if (fault := block.find("\0")) >= 0:
                    return line + block.count("\n", 0, fault)
                line += block.count("\n")
    except UnicodeError:
        return line  # UTF-16 without its BOM
    except Exception:
        pass  # Reading a damaged file will report it.
    return 0


def undecodable(places: list[str], encoding: str | None, others: int, *, is_left_out: bool) -> str:
    """What to tell the user of the files at these places."""
    named = (encoding or "utf-8").upper().replace(",", " or ")
    shown = ", ".join(places[:_MOST_NAMED]) + ", ..." * (len(places) > _MOST_NAMED)
    again = f"load those by name, with {option('encoding')} and the same {option('corpus')}"
    if is_left_out:
        return f"Left out {counted(len(places), 'file')} whose text is not {named}: {shown}. Now {again}."
    fault = f"{shown}: the text is not {named}."
    if not others:
        return f"{fault} Name its encoding with {option('encoding')}, such as {option('encoding', 'cp1252')} or utf-16."
    return (
        f"{fault} Name a second encoding for what is not UTF-8, as in {option('encoding', 'utf-8,cp1252')}. "
        f"Or pass {option('skip_invalid', True)} to load the other {counted(others, 'file')}, and then {again}."
    )
