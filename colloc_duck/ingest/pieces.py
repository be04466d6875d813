"""Splits files at sentence ends, so that several machines can read one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import BinaryIO, NamedTuple, cast

import numpy as np

from colloc_duck.ingest.batch import Conversion, Reader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.limits import MAX_SENTENCE_BYTES


@dataclass(frozen=True)
class Piece(Input):
    """`size` bytes of a file from `start`, with what a reader would know on getting there; or a whole file."""

    start: int = 0
    to_the_end: bool = True
    lines_before: int = 0
    reader: Reader | None = None
    carried: bytes = b""

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with super().open() as stream:
            if self.start:
                stream.seek(self.start)
            yield stream if self.to_the_end else cast(BinaryIO, _Limited(stream, self.size))


class _Limited:
    def __init__(self, stream: BinaryIO, size: int) -> None:
        self.stream, self.left = stream, size

    def read(self, size: int) -> bytes:
        block = self.stream.read(min(size, self.left))
        self.left -= len(block)
        return block


class _Cut(NamedTuple):
    start: int
    lines_before: int
    carried: bytes


def whole(file: Input) -> Piece:
    return Piece(**{field.name: getattr(file, field.name) for field in fields(Input)})


def split(file: Input, blocks: Iterator[bytes], reader: Reader | Conversion, size: int) -> list[Piece]:
    """Pieces of about `size` bytes, from the blocks of a plain file. One that is converted is read from its start."""
    if isinstance(reader, Conversion):
        return [whole(file)]
    cuts = [here := _Cut(0, 0, b"")]
    rest = b""
    for block in blocks:
        for start in range(0, len(block), size):
            part = block[start : start + size]
            if not (cut := reader.cut(part)):
                # Reading refuses a sentence this long, with its line, so there is no need to hold it.
                rest = (rest + part) if len(rest) < MAX_SENTENCE_BYTES else rest
                continue
            text, rest = b"".join([rest, memoryview(part)[:cut]]), part[cut:]
            lines = int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
            here = _Cut(here.start + len(text), here.lines_before + lines, reader.carry(here.carried + text))
            if here.start - cuts[-1].start >= size and here.start < file.size:
                cuts.append(here)
    ends = [cut.start for cut in cuts[1:]] + [file.size]
    return [
        replace(whole(file), size=end - cut.start, to_the_end=end == file.size, reader=reader, **cut._asdict())
        for cut, end in zip(cuts, ends, strict=True)
    ]
