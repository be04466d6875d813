"""Parses raw text on all cores. Each finished piece is cached, so an interrupted load goes on where it stopped."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from os.path import commonpath
from pathlib import Path

import xxhash

from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest.batch import Unreadable
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.raw_reader import RawReader
from colloc_duck.ingest.sources import Ledger, Source
from colloc_duck.ingest.texts import Paragraph
from colloc_duck.output.guard import check_output
from colloc_duck.output.replacing import replacing
from colloc_duck.parsers.choice import make_parser
from colloc_duck.parsers.interface import Parser
from colloc_duck.parsers.processes import Job, run_jobs

# About a second of a statistical parser's work.
JOB_CHARACTERS = 50_000
_BLOCK_BYTES = 1 << 20


def cache_folder(warehouse: Path, corpus: str) -> Path:
    """A hidden folder beside the warehouse. Each corpus has its own, so one load never clears another's work."""
    return warehouse.absolute().with_name(f".{warehouse.name}-parses") / xxhash.xxh3_64_hexdigest(repr(corpus).encode())


@dataclass(frozen=True)
class ParsePlan:
    """How to parse a load's files. `cache` keeps pieces until `clear`, and `save` gets each file's CoNLL-U.

    `ready` is a parser that the user's program has loaded, and which therefore runs in this process.
    """

    options: ReadOptions
    cache: Path
    save: Path | None = None
    skip_invalid: bool = False
    ready: Parser | None = None

    def run(
        self, inputs: Sequence[Input], ledger: Ledger, processes: int, advance: Callable[[int], object]
    ) -> list[str]:
        """Parse the files that are new, have the ledger yield their CoNLL-U in their stead, and return notices."""
        try:
            return _ParseRun(self, inputs, ledger, advance).parse(1 if self.ready else processes)
        except OSError as error:
            cure = "Pieces that were parsed are kept, so put that right and load again."
            raise CollocError(f"{error.filename or self.cache}: {error.strerror or error}. {cure}") from error

    def clear(self) -> None:
        """Delete the cache, once the load has succeeded."""
        shutil.rmtree(self.cache, ignore_errors=True)
        if self.cache.parent.is_dir() and not any(self.cache.parent.iterdir()):
            self.cache.parent.rmdir()


class _ParseRun:
    def __init__(
        self, plan: ParsePlan, inputs: Sequence[Input], ledger: Ledger, advance: Callable[[int], object]
    ) -> None:
        self.plan, self.options, self.inputs = plan, plan.options, inputs
        self.ledger, self.advance = ledger, advance
        self.parser = plan.ready or make_parser(str(self.options.parser))
        self.pieces: dict[Input, list[Path]] = {}
        self.reader = RawReader(plan.options, plan.skip_invalid)
        self.reused = 0
        self.root = commonpath([Path(file.path).parent for file in inputs if file.path] or [Path()])

    def parse(self, processes: int) -> list[str]:
        save = self.plan.save
        for folder in filter(None, (save, self.plan.cache)):
            folder.mkdir(parents=True, exist_ok=True)
        run_jobs(str(self.options.parser), self.parser, self._jobs(), processes)
        notices = []
        if save:
            for file, pieces in self.pieces.items():
                _join(pieces, self._saved_as(file, save))
            notices.append(f"Saved the parse of {counted(len(self.pieces), 'file')} in {save}.")
        if self.reused:
            notices.append(f"Reused {counted(self.reused, 'piece')} of text that an interrupted load had parsed.")
        return [*notices, *self.reader.notices()]

    def _saved_as(self, file: Input, folder: Path) -> Path:
        """The whole name is kept, so that news.txt never overwrites a news.conllu."""
        name = Path(file.path).relative_to(self.root) if file.path else Path(file.name).name.strip("<>")
        return folder / f"{name}.conllu"

    def _jobs(self) -> Iterator[Job]:
        """Small files share a job, since parsers are quickest on many paragraphs at once."""
        job: Job = {}
        size, queued = 0, set()
        for file in self.inputs:
            for paragraphs in _pieces(self._paragraphs(file)):
                key = xxhash.xxh3_128_hexdigest(repr((self.parser.signature, paragraphs)).encode())
                path = self.plan.cache / f"{key}.conllu"
                self.pieces[file].append(path)
                length = sum(len(paragraph.text) for paragraph in paragraphs)
                self.advance(length)
                if key in queued:
                    continue
                queued.add(key)
                if path.exists():
                    self.reused += 1
                    continue
                job[path] = paragraphs
                size += length
                if size >= JOB_CHARACTERS:
                    yield job
                    job, size = {}, 0
        if job:
            yield job

    def _paragraphs(self, file: Input) -> Iterator[Paragraph]:
        """The text of a file that is new, or whose parse is to be saved and is not there."""
        save = self.plan.save
        pieces: list[Path] = []
        try:
            blocks = self.ledger.blocks(file, _BLOCK_BYTES)
            first = next(blocks, None)
            self.ledger.stand_ins[file] = _parse_of(first[0], pieces) if first else ()
            if not first and save and file.path and not self._saved_as(file, save).exists():
                blocks = Ledger([], 0, self.ledger.spool).blocks(file, _BLOCK_BYTES)
                first = next(blocks)
            if first:
                if save:
                    check_output(self._saved_as(file, save))
                self.pieces[file] = pieces
                yield from self.reader.read(file, first[1], (block for _, block in blocks))
        except Unreadable as error:
            raise CollocError(f"{file.name}: {error.problem.cause.replace(' at or after this line', '')}.") from None


def _pieces(paragraphs: Iterable[Paragraph]) -> Iterator[list[Paragraph]]:
    piece, size = [], 0
    for paragraph in paragraphs:
        piece.append(paragraph)
        size += len(paragraph.text) + len(paragraph.comments) // 10
        if size >= JOB_CHARACTERS:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece


def _parse_of(source: Source, pieces: list[Path]) -> Iterator[tuple[Source, bytes]]:
    for piece in pieces:
        yield source, piece.read_bytes()
    if not pieces:
        yield source, b""


def _join(pieces: list[Path], target: Path) -> None:
    with replacing(target) as draft, draft.open("wb") as stream:
        stream.writelines(piece.read_bytes() for piece in pieces)
