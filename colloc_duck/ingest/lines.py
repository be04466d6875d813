"""Finds the lines and tab-separated fields of a chunk, without copying its text."""

from codecs import BOM_UTF8
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from colloc_duck.ingest import bits
from colloc_duck.ingest.batch import Chunk, Problem, Unreadable
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.limits import not_utf8

TAB, NEWLINE, RETURN, SPACE = b"\t\n\r "
# The marks that a format gives a line. An entry is a word, range or empty node; a block has at most one sentence.
ENTRY, COMMENT, TEXT, TAG, GLUED, MISSHAPEN, OPENS_BLOCK, OPENS_DOCUMENT, OPENS_FILE = (1 << bit for bit in range(9))


def constant(text: bytes | memoryview) -> np.ndarray:
    """Bytes in the form that compiled code takes."""
    return np.frombuffer(memoryview(text).toreadonly(), np.uint8)


BOM = constant(BOM_UTF8)


class Lines(NamedTuple):
    """Lines are numbered by row. `first_tabs` has the index in `tabs` of each one's first, and an end."""

    text: np.ndarray
    tabs: np.ndarray
    first_tabs: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    marks: np.ndarray


class Page:
    """The lines of a chunk, and the files that they belong to."""

    def __init__(self, chunk: Chunk) -> None:
        self.chunk, text, array = chunk, constant(chunk.data), chunk.buffers.array
        tabs, first_tabs, ends = (array(name, len(text), np.uint32) for name in ("tabs", "first tabs", "ends"))
        count = _find_separators(text, chunk.size, tabs, first_tabs, ends)
        starts, marks = array("starts", abs(count), np.uint32), array("marks", abs(count), np.uint16)
        self.part_rows = np.searchsorted(ends[: abs(count)], np.array([part.offset for part in chunk.parts], np.uint32))
        if count < 0:
            raise Unreadable(self.problem(_first_undecodable(bytes(chunk.data)), not_utf8()))
        self.lines = Lines(text, tabs, first_tabs[: count + 1], starts, ends[:count], marks)
        _trim(self.lines)
        self.file_rows = self.part_rows[[part.opens_file for part in chunk.parts]]
        marks[self.file_rows] = OPENS_FILE | OPENS_BLOCK

    def line(self, row: int) -> str:
        return str(self.chunk.data[self.lines.starts[row] : self.lines.ends[row]], "utf-8")

    def part_of(self, rows: Any) -> Any:
        return np.maximum(np.searchsorted(self.part_rows, rows, side="right") - 1, 0)

    def problem(self, row: int, cause: str) -> Problem:
        part = self.part_of(row)
        return Problem(self.chunk.parts[part].source, int(row - self.part_rows[part]) + 1, cause)

    def documents(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows where documents open, and which of those are merely the start of a file."""
        rows = np.concatenate([self.file_rows, np.flatnonzero(self.lines.marks & OPENS_DOCUMENT != 0)])
        order = np.argsort(rows, kind="stable")
        return rows[order], order < len(self.file_rows)

    def written(self, kernel: Any, count: int, *arguments: Any) -> pa.Array:
        """The strings that a kernel writes. It gets the lines, the arguments, and room for their ends and bytes."""
        offsets, room = np.zeros(count + 1, np.int64), len(self.chunk.data)
        while True:
            kernel(self.lines, *arguments, offsets[1:], data := self.chunk.buffers.array("written", room, np.uint8))
            if offsets[-1] <= room:
                buffers = [None, pa.py_buffer(offsets), pa.py_buffer(data[: offsets[-1]].tobytes())]
                return pa.Array.from_buffers(pa.large_string(), count, buffers)
            room = offsets[-1]


def _first_undecodable(data: bytes) -> int:
    """The row of the first NUL, or of what is not UTF-8 before that."""
    end = data.index(0)
    try:
        data[:end].decode()
    except UnicodeDecodeError as error:
        end = error.start
    return data.count(b"\n", 0, end)


@in_place
def _find_separators(text: np.ndarray, size: int, tabs: np.ndarray, first_tabs: np.ndarray, ends: np.ndarray) -> int:
    """Return the number of lines, or its negative if the text is not UTF-8."""
    tab_count = line_count = wrong = owed = first_tabs[0] = 0
    for start in range(0, size, bits.STRIDE):
        undecodable, owed = bits.check_utf8(text, start, owed)
        wrong |= undecodable | bits.equal(text, start, 0) & bits.first_bits(size - start)
        tab_mask, line_mask = bits.equal(text, start, TAB), bits.equal(text, start, NEWLINE)
        tabs_here, lines_here = bits.count_bits(tab_mask), bits.count_bits(line_mask)
        # Writing a few places too many is quicker than asking after each whether it was the last.
        for group in range(line_count, line_count + max(lines_here, 1), 3):
            for row in range(3):
                ends[np.uintp(group + row)] = start + bits.lowest(line_mask)
                tabs_before = bits.count_bits(tab_mask & bits.before_lowest(line_mask))
                first_tabs[np.uintp(group + row + 1)] = tab_count + tabs_before
                line_mask = bits.without_lowest(line_mask)
        for group in range(tab_count, tab_count + tabs_here, 16):
            for tab in range(16):
                tabs[np.uintp(group + tab)] = start + bits.lowest(tab_mask)
                tab_mask = bits.without_lowest(tab_mask)
        tab_count += tabs_here
        line_count += lines_here
    return -line_count if wrong else line_count


@in_place
def _trim(lines: Lines) -> None:
    """Leave out of each line its trailing white space, and its BOM: files joined by `cat` have one on any line."""
    start = 0
    for row in range(len(lines.ends)):
        end = newline = bounds(lines, row)[1]
        while lines.text[start] == BOM[0] and bits.starts_with(lines.text, start, BOM):
            start += len(BOM)
        while end > start and is_space(lines.text[end - 1]):
            end -= 1
        lines.starts[row], lines.ends[row], lines.marks[row] = start, end, 0
        start = newline + 1


@inlined
def is_space(byte: int) -> bool:
    return byte == SPACE or TAB <= byte <= RETURN


@inlined
def lower(byte: int) -> int:
    return byte + 32 * (ord("A") <= byte <= ord("Z"))


@inlined
def is_letter(byte: int) -> bool:
    """Whether an ASCII byte can be part of a name: a letter, a digit or an underscore."""
    return ord("a") <= lower(byte) <= ord("z") or ord("0") <= byte <= ord("9") or byte == ord("_")


@inlined
def is_named(text: np.ndarray, start: int, end: int, name: np.ndarray) -> bool:
    """Whether a span is this name, in any case."""
    at = 0
    while at < len(name) and lower(text[start + at]) == name[at]:
        at += 1
    return at == len(name) == end - start


@inlined
def bounds(lines: Lines, row: int) -> tuple[int, int]:
    return np.intp(lines.starts[np.uintp(row)]), np.intp(lines.ends[np.uintp(row)])  # type: ignore[return-value]


@inlined
def count_tabs(lines: Lines, row: int) -> Any:
    return np.intp(lines.first_tabs[np.uintp(row + 1)]) - np.intp(lines.first_tabs[np.uintp(row)])


@inlined
def tab_after(lines: Lines, row: int, column: int) -> Any:
    return np.intp(lines.tabs[np.uintp(lines.first_tabs[np.uintp(row)] + column)])


@inlined
def has_width(lines: Lines, row: int, width: int) -> bool:
    """Whether a line has this many columns. Spreadsheets pad lines with tabs, which do no harm."""
    tabs = count_tabs(lines, row)
    return tabs == width - 1 or (tabs >= width and tab_after(lines, row, width - 1) >= lines.ends[row])


@inlined
def field(lines: Lines, row: int, column: int, width: int) -> tuple[int, int]:
    """Where a column starts and ends, on a line that has the width."""
    start, end = bounds(lines, row)
    if column > 0:
        start = tab_after(lines, row, column - 1) + 1
    # The line's end leaves out a carriage return, but also the tabs of empty last fields.
    return start, tab_after(lines, row, column) if column < width - 1 else max(start, end)


@inlined
def block_end(lines: Lines, start: int) -> int:
    """The row that opens the next block."""
    row = start + 1
    while row < len(lines.marks) and not lines.marks[np.uintp(row)] & OPENS_BLOCK:
        row += 1
    return row


@inlined
def write(target: np.ndarray, at: int, text: np.ndarray, start: int, end: int) -> int:
    """Append text if there is room for it, and return where it would end."""
    if at + end - start <= len(target):
        bits.copy(target, at, text, start, end - start)
    return at + end - start
