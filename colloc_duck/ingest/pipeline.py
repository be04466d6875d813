"""Streams files through their readers on all cores, in order and in bounded memory."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain, cycle

import numpy as np

from colloc_duck.arrays import Buffers, reuse_memory
from colloc_duck.errors import CollocError
from colloc_duck.ingest.batch import PADDING, Batch, Chunk, Conversion, Part, Problem, Reader, Unreadable
from colloc_duck.ingest.formats import choose_reader
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.limits import LONG_LINE, MAX_LINE_BYTES, MAX_SENTENCE_BYTES
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.pieces import Piece
from colloc_duck.ingest.sources import OPENING_BYTES, Ledger
from colloc_duck.voice import option

CHUNK_BYTES = 8 << 20  # Smaller chunks spend their time in Python and in passing between threads.
BLOCK_BYTES = 1 << 19  # What is read at once is hashed and copied while it is in the processor's cache.
# A line that is no comment and no tag, or text after a tag.
_CONTENT = re.compile(rb"(?m)^(?:\xef\xbb\xbf)*+[ \t]*+[^#<\s]|>[ \t]*+[^<>\s][^<>\n]*+</")


def read_batches(
    inputs: Sequence[Input],
    ledger: Ledger,
    options: ReadOptions,
    *,
    threads: int,
    skip_invalid: bool = False,
    chunk_bytes: int = CHUNK_BYTES,
    advance: Callable[[int], object] = lambda size: None,
) -> Iterator[Batch]:
    """The batches of all new content. Their problems carry the line numbers of the files."""
    reuse_memory()
    open_source = ledger.next_number
    lines_before = inputs[0].lines_before if inputs and isinstance(inputs[0], Piece) else 0

    def located(problem: Problem) -> Problem:
        return problem._replace(line=problem.line + lines_before) if problem.source == open_source else problem

    def refusal(problem: Problem, cure: str = "") -> CollocError:
        return CollocError(f"{ledger.added[problem.source].name}:{problem.line}: {problem.cause}.{cure}")

    with_content: set[int] = set()
    with_tokens: set[int] = set()
    skipped: dict[int, Problem] = {}
    chunks = _chunks(inputs, ledger, options, chunk_bytes, with_content, _Packer(threads + 2))
    try:
        for chunk, batch in _parsed(chunks, threads):
            batch.problems = [located(problem) for problem in batch.problems]
            if batch.problems and not skip_invalid:
                raise refusal(batch.problems[0], f" Fix the line, or pass {option('skip_invalid', True)}.")
            for problem in batch.problems:
                skipped.setdefault(problem.source, problem)
            with_tokens.update(
                np.append(open_source, batch.sources)[np.flatnonzero(np.bincount(batch.owners))].tolist()
            )
            last = chunk.parts[-1]
            open_source, lines_before = last.source, batch.lines + (0 if last.opens_file else lines_before)
            advance(chunk.size - chunk.parts[0].offset)
            yield batch
    except Unreadable as error:
        raise refusal(located(error.problem)) from None
    if skipped and not with_tokens:
        raise refusal(skipped[min(skipped)], " No sentence is valid, so check the format.")
    if empty := with_content - with_tokens - skipped.keys():
        raise CollocError(
            f"{ledger.added[min(empty)].name}: the file has text, but no word was read from it. Words must stand "
            f"one to a line or in <w>. Name the format with {option('input_format')}, or leave the file out."
        )


def _parse(reader: Reader, chunk: Chunk) -> tuple[Chunk, Batch]:
    return chunk, reader.parse(chunk)


def _parsed(chunks: Iterator[tuple[Reader, Chunk]], threads: int) -> Iterator[tuple[Chunk, Batch]]:
    pending: deque[Future[tuple[Chunk, Batch]]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        failure = None
        while True:
            try:
                reader, chunk = next(chunks)
            except StopIteration:
                break
            except Unreadable as error:
                failure = error  # raised after the chunks before it, whose lines give it its number
                break
            pending.append(pool.submit(copy_context().run, _parse, reader, chunk))
            if len(pending) > threads + 1:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        if failure:
            raise failure
    finally:
        pool.shutdown(cancel_futures=True)


def _chunks(
    inputs: Iterable[Input], ledger: Ledger, options: ReadOptions, size: int, with_content: set[int], packer: "_Packer"
) -> Iterator[tuple[Reader, Chunk]]:
    """Cut large files at sentence ends, and pack small ones together. Note the sources that should have words."""
    step = min(size, BLOCK_BYTES)
    try:
        for file in inputs:
            numbered = ledger.blocks(file, step)
            if not (first := next(numbered, None)):
                continue
            (source, opening), rest, opens = first, b"", True
            blocks: Iterator[bytes] = (block for _, block in numbered)
            if isinstance(file, Piece) and file.start and file.reader:
                yield from packer.flush()
                reader, opens, packer.carried = file.reader, False, file.carried
            else:
                _check_line_ends(opening, source.number)
                if not options.parser and _CONTENT.search(opening):
                    with_content.add(source.number)
                reader, opening, blocks = _readable(file.name, opening, blocks, options)
            if reader != packer.reader:
                yield from packer.flush()
            packer.reader = reader
            # The opening is usually the whole of a small file, which then needs no cut.
            if packer.size + len(opening) < size:
                rest, opening = opening, b""
            for block in chain([opening], blocks):
                for start in range(0, len(block), step):
                    piece = block[start : start + step]
                    if cut := reader.cut(piece):
                        packer.add(source.number, opens, rest, memoryview(piece)[:cut])
                        if packer.size + step > size:
                            yield from packer.flush(to_be_continued=True)
                        rest, opens = piece[cut:], False
                    else:
                        rest += piece
                        _check_length(rest, source.number)
            packer.add(source.number, opens, rest, b"\n\n")
            if packer.size >= size:
                yield from packer.flush()
    except Unreadable:
        yield from packer.flush()
        raise
    yield from packer.flush()


def _readable(
    name: str, opening: bytes, blocks: Iterator[bytes], options: ReadOptions
) -> tuple[Reader, bytes, Iterator[bytes]]:
    """A file's reader, with the opening and the later blocks that it is to read: the file's own, or its conversion."""
    chosen = choose_reader(name, opening, options)
    if not isinstance(chosen, Conversion):
        return chosen, opening, blocks
    converted, text = map(str.encode, chosen.convert(chain([opening], blocks))), b""
    while len(text) < OPENING_BYTES and (block := next(converted, None)) is not None:
        text += block
    return _readable(name, text[:OPENING_BYTES], chain([text[OPENING_BYTES:]], converted), chosen.options)


class _Packer:
    """Gathers a chunk's text. Each of so many `turns` has its own buffers, which are used again when it comes round."""

    reader: Reader | None = None
    carried = b""

    def __init__(self, turns: int) -> None:
        self.turns = cycle([Buffers() for _ in range(turns)])
        self._begin()

    def _begin(self) -> None:
        self.buffers, self.size = next(self.turns), 0
        self.parts: list[Part] = []

    def add(self, source: int, opens_file: bool, *pieces: bytes | memoryview) -> None:
        if not (opens_file or self.parts):
            self._write(self.carried)
        if opens_file or not self.parts:
            self.parts.append(Part(source, self.size, opens_file))
        self._write(*pieces)

    def _write(self, *pieces: bytes | memoryview) -> memoryview:
        text = self.buffers.array("text", self.size + sum(map(len, pieces)), np.uint8, kept=self.size)
        for piece in pieces:
            text[self.size : self.size + len(piece)] = np.frombuffer(piece, np.uint8)
            self.size += len(piece)
        return text.data

    def flush(self, to_be_continued: bool = False) -> Iterator[tuple[Reader, Chunk]]:
        if self.reader is not None and self.parts:
            chunk = Chunk(self._write(PADDING), self.parts, self.buffers)
            if to_be_continued:
                last = self.parts[-1]
                self.carried = self.reader.carry(chunk.data[last.offset if last.opens_file else 0 :])
            self._begin()
            yield self.reader, chunk


def _check_line_ends(opening: bytes, source: int) -> None:
    if b"\n" not in opening and b"\r" in opening.rstrip():
        cause = f"lines end in a bare carriage return. Pass {option('encoding', 'utf-8')}, which converts line ends"
        raise Unreadable(Problem(source, 1, cause))


def _check_length(rest: bytes, source: int) -> None:
    """Refuse text that has gone on too long without a sentence end."""
    if len(rest) - rest.rfind(b"\n") > MAX_LINE_BYTES + 1:
        raise Unreadable(Problem(source, rest.count(b"\n") + 1, LONG_LINE))
    if len(rest) > MAX_SENTENCE_BYTES:
        cause = f"no sentence ends in the next {MAX_SENTENCE_BYTES >> 20} MB. Check that the file marks its sentences"
        raise Unreadable(Problem(source, 1, cause))
