"""Tells new content from content that a corpus already has."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import xxhash

from colloc_duck.errors import CollocError
from colloc_duck.ingest.archives import on_disk
from colloc_duck.ingest.batch import Problem, Unreadable
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.pieces import Piece

OPENING_BYTES = 1 << 16
EMPTY_DIGEST = xxhash.xxh3_128_hexdigest(b"")


@dataclass
class Source:
    """A file of a corpus. `digest` hashes its decompressed content, and `opening` the start of that."""

    number: int
    name: str
    path: str | None
    opening: str = ""
    digest: str = ""


def content_key(digest: str, file: str | None) -> tuple[str, str | None]:
    """What files with the same content share. Empty files are not copies of each other."""
    return digest, file if digest == EMPTY_DIGEST else None


def read_block(stream: BinaryIO, size: int, source: int = 0) -> bytes:
    """Up to `size` bytes. Each decompressor has its own errors for a damaged file."""
    try:
        return stream.read(size)
    except Exception as error:
        cause = f"the file is cut off or damaged at or after this line ({error}). Fetch or compress it again"
        raise Unreadable(Problem(source, 1, cause)) from error


def digest_of(file: Input) -> str:
    """The digest of a whole file; empty if it is damaged, which reading it will report with a line."""
    digest = xxhash.xxh3_128()
    with file.open() as stream:
        try:
            while block := read_block(stream, 1 << 20):
                digest.update(block)
        except Unreadable:
            return ""
    return digest.hexdigest()


def opening_of(file: Input) -> str | None:
    """The digest of a file's opening, if there is such a file and it can be read."""
    with suppress(OSError, Unreadable):
        if Path(on_disk(file.content)).is_file():
            with file.open() as stream:
                return xxhash.xxh3_128_hexdigest(read_block(stream, OPENING_BYTES))
    return None


class Ledger:
    """The sources of one corpus, and those that a load adds or skips."""

    def __init__(self, known: Iterable[Source], next_number: int, spool: Path) -> None:
        self.known: dict[tuple[str, str | None], Source] = {}
        self.openings: set[str] = set()
        for source in known:
            self._remember(source)
        self.next_number, self.spool = next_number, spool
        self.added: dict[int, Source] = {}
        self.skipped: list[tuple[Input, Source]] = []
        # Raw text, which has been through here once, is then read as its parse.
        self.stand_ins: dict[Input, Iterable[tuple[Source, bytes]]] = {}

    def blocks(self, file: Input, size: int) -> Iterator[tuple[Source, bytes]]:
        """The content of a file in blocks, the first being its opening; nothing if the corpus has it already."""
        if file in self.stand_ins:
            yield from self.stand_ins.pop(file)
            return
        source = Source(self.next_number, file.name, file.path)
        self.added[source.number] = source
        try:
            with file.open() as stream:
                block = read_block(stream, OPENING_BYTES, source.number)
                source.opening = xxhash.xxh3_128_hexdigest(block)
                # Only a file that opens like a known one is read twice.
                is_pipe = file.path is None and file.content != str(self.spool)
                if is_pipe and source.opening in self.openings and len(block) >= OPENING_BYTES:
                    yield from self.blocks(self._spooled(file, block, stream), size)
                    return
                is_whole = len(block) < OPENING_BYTES
                if self._skips(file, source.opening, lambda: source.opening if is_whole else digest_of(file)):
                    del self.added[source.number]
                    return
                self.next_number += 1
                digest = xxhash.xxh3_128(block)
                yield source, block
                while len(block) and (block := read_block(stream, size, source.number)):
                    digest.update(block)
                    yield source, block
        except OSError as error:
            raise CollocError(f"{file.name}: {error.strerror or error}.") from error
        # A piece has been admitted as part of its file, and is no copy of anything.
        source.digest = f"piece {source.number}" if isinstance(file, Piece) else digest.hexdigest()
        self._remember(source)

    def admit(self, file: Input, source: Source) -> bool:
        """Enter a file that was hashed elsewhere, unless the corpus has it already."""
        if self._skips(file, source.opening, lambda: source.digest):
            return False
        source.number, self.next_number = self.next_number, self.next_number + 1
        self.added[source.number] = source
        self._remember(source)
        return True

    def _remember(self, source: Source) -> None:
        self.known[content_key(source.digest, source.path)] = source
        self.openings.add(source.opening)

    def _skips(self, file: Input, opening: str, digest: Callable[[], str]) -> bool:
        if opening not in self.openings:
            return False
        if twin := self.known.get(content_key(digest(), file.path)):
            self.skipped.append((file, twin))
        return twin is not None

    def _spooled(self, file: Input, opening: bytes, stream: BinaryIO) -> Input:
        with self.spool.open("wb") as copy:
            copy.write(opening)
            shutil.copyfileobj(stream, copy)
        return replace(file, content=str(self.spool), encoding=None)
