"""A text that is read to be checked, and is kept in no warehouse of the user's."""

import sys
from dataclasses import replace
from functools import reduce
from pathlib import Path

from colloc_duck.errors import CollocError
from colloc_duck.ingest.finding import Found, find_corpus_files
from colloc_duck.ingest.inputs import STDIN
from colloc_duck.ingest.options import ReadOptions


def find_texts(paths: list[str], text: str | None, options: ReadOptions, folder: Path, skip_invalid: bool) -> Found:
    """The files to read. A pipe or a string is saved in the folder first, since offsets take a second reading."""
    given = {"<text>": text.encode(errors="replace")} if text is not None else {}
    given |= {"<stdin>": sys.stdin.buffer.read()} if STDIN in paths else {}
    given |= {path: Path(path).read_bytes() for path in paths if Path(path).is_fifo()}
    names = {str(folder / f"piped-{number}"): name for number, name in enumerate(given)}
    for copy, name in names.items():
        Path(copy).write_bytes(given[name])
    files = [path for path in paths if path != STDIN and path not in given]
    try:
        found = find_corpus_files([*files, *names], options, skip_invalid=skip_invalid)
    except CollocError as error:
        raise CollocError(reduce(lambda message, pair: message.replace(*pair), names.items(), str(error))) from None
    return replace(found, inputs=[replace(file, name=names.get(file.name, file.name)) for file in found.inputs])
