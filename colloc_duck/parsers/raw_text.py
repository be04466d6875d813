"""Parses raw text on all cores. Each finished piece is cached, so an interrupted load goes on where it stopped."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from os.path import commonpath
from pathlib import Path

import xxhash

from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest.batch import Unreadable
from colloc_duck.ingest.formats import RAW, kind_of
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.sources import OPENING_BYTES, Ledger, Source, read_block
from colloc_duck.ingest.texts import Paragraph, is_wrapped, json_lines, numbered_lines, plain_text
from colloc_duck.output.guard import check_output
from colloc_duck.output.replacing import replacing
from colloc_duck.parsers.choice import DEFAULT_PARSERS, make_parser
from colloc_duck.parsers.processes import Job, run_jobs
from colloc_duck.voice import option

# About a second of a statistical parser's work.
JOB_CHARACTERS = 50_000
_BLOCK_BYTES = 1 << 20


def choose_parser(inputs: Sequence[Input], options: ReadOptions, language: str | None) -> tuple[str | None, str | None]:
    """The parser, checked before any work is done, and the corpus's language."""
    name = options.parser
    if not name and language in DEFAULT_PARSERS and _is_raw(inputs[0], options):
        name = DEFAULT_PARSERS[language]
    if not name:
        return None, language
    if options.columns or options.tagmap or options.input_format not in (None, *RAW):
        raise CollocError(
            f"{option('parser')} is for raw text, but other options describe a tagged file. Leave one out."
        )
    own = make_parser(name).language
    return name, language or own


def cache_folder(warehouse: Path, corpus: str) -> Path:
    """A hidden folder beside the warehouse. Each corpus has its own, so one load never clears another's work."""
    return warehouse.absolute().with_name(f".{warehouse.name}-parses") / xxhash.xxh3_64_hexdigest(repr(corpus).encode())


def _is_raw(file: Input, options: ReadOptions) -> bool:
    """Whether a file is raw text. A pipe cannot be looked at twice, so there only the options tell."""
    if file.path is None:
        return options.input_format in RAW
    try:
        with file.open() as stream:
            return kind_of(file.name, Sample(read_block(stream, OPENING_BYTES)), options) in RAW
    except (OSError, Unreadable):
        return False  # Reading it will say what is wrong.


@dataclass(frozen=True)
class ParsePlan:
    """How to parse a load's files. `cache` keeps pieces until `clear`, and `save` gets each file's CoNLL-U."""

    options: ReadOptions
    cache: Path
    save: Path | None = None
    skip_invalid: bool = False

    def run(
        self, inputs: Sequence[Input], ledger: Ledger, processes: int, advance: Callable[[int], object]
    ) -> list[str]:
        """Parse the files that are new, have the ledger yield their CoNLL-U in their stead, and return notices."""
        try:
            return _ParseRun(self, inputs, ledger, advance).parse(processes)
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
        self.parser = make_parser(str(self.options.parser))
        self.pieces: dict[Input, list[Path]] = {}
        self.invalid: list[str] = []
        self.wrapped = self.reused = 0
        self.root = commonpath([Path(file.path).parent for file in inputs if file.path] or [Path()])

    def parse(self, processes: int) -> list[str]:
        save = self.plan.save
        for folder in filter(None, (save, self.plan.cache)):
            folder.mkdir(parents=True, exist_ok=True)
        run_jobs(str(self.options.parser), self.parser, self._jobs(), processes)
        notices = list(getattr(self.parser, "notices", []))
        if save:
            for file, pieces in self.pieces.items():
                _join(pieces, self._saved_as(file, save))
            notices.append(f"Saved the parse of {counted(len(self.pieces), 'file')} in {save}.")
        if self.reused:
            notices.append(f"Reused {counted(self.reused, 'piece')} of text that an interrupted load had parsed.")
        if self.wrapped:
            notices.append(
                f"The lines of {counted(self.wrapped, 'file')} look wrapped, so paragraphs end at blank lines. "
                f"If each line is a paragraph or a sentence, pass {option('paragraphs', 'lines')}."
            )
        if self.invalid:
            notices.append(f"Left out {counted(len(self.invalid), 'invalid record')}: {', '.join(self.invalid[:10])}.")
        return notices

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
                yield from self._read(file.name, first[1], (block for _, block in blocks))
        except Unreadable as error:
            raise CollocError(f"{file.name}: {error.problem.cause.replace(' at or after this line', '')}.") from None

    def _read(self, name: str, opening: bytes, rest: Iterator[bytes]) -> Iterator[Paragraph]:
        sample, lines = Sample(opening), numbered_lines(name, chain([opening], rest))
        kind, paragraphs = kind_of(name, sample, self.options), self.options.paragraphs
        if kind == "jsonl":
            invalid = self.invalid if self.plan.skip_invalid else None
            return json_lines(name, lines, self.options.text_field or "text", paragraphs, invalid)
        if kind != "text" and sample.text.strip() and "\0" not in sample.text:
            raise CollocError(
                f"{name}: this file has a word a line, so it needs no parser. Load it without one, or pass "
                f"{option('input_format', 'text')} if it is raw text after all."
            )
        wrapped = paragraphs == "blank-lines" if paragraphs else is_wrapped(sample.text)
        self.wrapped += wrapped and not paragraphs
        return plain_text(name, lines, wrapped)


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
