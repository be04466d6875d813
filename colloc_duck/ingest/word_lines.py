"""Checks and hashes the words of a chunk, in any format and order of columns, once its lines have their marks.

An index is made unsigned where that saves Numba the test for one that counts from the end.
"""

import re
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import table_of
from colloc_duck.errors import counted
from colloc_duck.ingest import bits
from colloc_duck.ingest.auxiliaries import find_auxiliaries
from colloc_duck.ingest.batch import PADDING, Batch, Comments, Problem
from colloc_duck.ingest.codebook import Codebook, link_keys
from colloc_duck.ingest.columns import CONLLU, LINE, OF_WORD, Columns
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.limits import LONG_LINE, MAX_LINE_BYTES, MAX_SENTENCE_WORDS
from colloc_duck.ingest.lines import (
    ENTRY,
    GLUED,
    SPACE,
    TEXT,
    Lines,
    Page,
    block_end,
    bounds,
    constant,
    field,
    has_width,
    write,
)
from colloc_duck.ingest.spelling import Spelling
from colloc_duck.ingest.tagmap import TagMap

ABSENT = NO_HEAD = -1
_AS_ITS_FORM, _WITHIN_RANGE = -1, -2
_NO_SPACE, _LATER_NO_SPACE = map(constant, (b"SpaceAfter=No", b"|SpaceAfter=No"))
_TAB, _NO_LABEL = map(constant, (b"\t", b"_" + PADDING))
_LINE_BREAK = "the word is a line break, as spaCy writes those in its text. Leave out tokens of white space"
# What can spoil a sentence. Of several faults, the first in this order is named.
_LONG, _WIDTH, _ID, _ORDER, _TOO_MANY, _HEAD, _FAR_HEAD, _OWN_HEAD, _NO_FORM, _RANGE, _CYCLE, _SOUND = range(12)
_ROW_BITS = 28
_SLICE = 1 << 14  # A codebook makes room for all the keys that it is given at once.
_NO_FAULT = _SOUND << 2 * _ROW_BITS


class Layout(NamedTuple):
    """The place of each column, or ABSENT. `runs` has the first and last of neighbouring word columns."""

    id: int
    form: int
    lemma: int
    xpos: int
    head: int
    deprel: int
    misc: int
    width: int
    runs: np.ndarray
    is_vertical: bool


def layout_of(columns: Columns, *, is_vertical: bool) -> Layout:
    places: Any = [columns.index(name) if name in columns else ABSENT for name in Layout._fields[:7]]
    runs = [list(run) for is_word, run in groupby(range(len(columns)), lambda at: columns[at] in OF_WORD) if is_word]
    return Layout(*places, len(columns), np.array([(run[0], run[-1]) for run in runs]), is_vertical)  # type: ignore[call-arg]


class _Words(NamedTuple):
    """One item a word. `printed` is the row of the range that it opens, or else _AS_ITS_FORM or _WITHIN_RANGE."""

    rows: np.ndarray
    printed: np.ndarray
    ids: np.ndarray
    heads: np.ndarray
    ancestors: np.ndarray
    spaces: np.ndarray
    word_keys: np.ndarray
    link_keys: np.ndarray


class WordLines:
    """The valid sentences of a page. `starts` and `stops` are the rows that bound their blocks."""

    def __init__(self, page: Page, columns: Columns, layout: Layout) -> None:
        self.page, self.columns, self.layout = page, columns, layout
        array, most = page.chunk.buffers.array, len(page.lines.marks)
        kinds = [np.int32] * 5 + [bool, np.int64, np.int64]
        self._words = _Words(*(array(name, most, kind) for name, kind in zip(_Words._fields, kinds, strict=True)))
        blocks = array("blocks", 4 * most, np.int64).reshape(-1, 4)
        blocks = blocks[: _read_blocks(page.lines, layout, self._words, blocks)]
        is_sound = blocks[:, 3] == _NO_FAULT
        self.problems = self._problems(blocks[~is_sound, 3].tolist())
        self.starts, self.stops, self.lengths = (blocks[:, column][is_sound] for column in range(3))
        self.word_keys, self.link_keys = (keys[: self.lengths.sum()] for keys in self._words[-2:])
        link_keys(self.link_keys, self._words.ids, self._words.heads, self._words.spaces)

    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows of each sentence's first word, and of its last."""
        ends = self.lengths.cumsum()
        return self._words.rows[ends - self.lengths].astype(np.int64), self._words.rows[ends - 1].astype(np.int64)

    def words(self, places: np.ndarray) -> pa.Array:
        return self.page.written(_write_words, len(places), self.layout, self._words, places)

    def links(self, places: np.ndarray) -> pa.Table:
        words = self._words
        labels = self.page.written(_write_cells, len(places), self.layout.deprel, self.layout.width, words.rows[places])
        return table_of(id=words.ids[places], head=words.heads[places], deprel=labels, space_after=words.spaces[places])

    def batch(
        self,
        owners: np.ndarray,
        documents: tuple[np.ndarray, np.ndarray],
        comments: Comments,
        spelling: Spelling | None,
        notices: tuple[str, ...],
    ) -> Batch:
        page, (rows, implicit) = self.page, documents
        sources = np.array([part.source for part in page.chunk.parts])[page.part_of(rows)]
        # The problems of a converted file have their own numbers, to which no earlier lines are to be added.
        lines = 0 if LINE in self.columns else len(page.lines.marks) - int(page.part_rows[-1])
        auxiliaries = self._auxiliaries(spelling.tagmap if spelling else None)
        return Batch(
            self,
            self.lengths,
            owners,
            sources,
            implicit,
            comments,
            lines,
            self.problems,
            spelling,
            notices,
            auxiliaries,
        )

    def _auxiliaries(self, tagmap: TagMap | None) -> np.ndarray:
        """Which words go with a main verb. They get other keys, since their tags may differ."""
        found, column = np.zeros(len(self.word_keys), bool), (self.layout.xpos, self.layout.width)
        if not (tagmap and self.layout.xpos != ABSENT and any(rule.role for rule in tagmap.rules)):
            return found

        def new_roles(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
            tags = self.page.written(_write_cells, len(places), *column, rows[places])
            return np.array([tagmap.roles(tag.strip()) for tag in tags.to_pylist()])

        tags, roles, keys = Codebook(), np.empty(len(found), np.int8), np.empty(_SLICE, np.int64)
        for start in range(0, len(found), _SLICE):
            rows = self._words.rows[start : min(start + _SLICE, len(found))]
            _hash_cells(self.page.lines, *column, rows, keys)
            roles[start : start + _SLICE] = tags.encode(keys[: len(rows)], partial(new_roles, rows))
        find_auxiliaries(roles, self.lengths, found)
        self.word_keys[found] = ~self.word_keys[found]
        return found

    def _problems(self, faults: list[int]) -> list[Problem]:
        problems: list[Problem] = []
        for fault in faults:
            cause, rest = divmod(fault, 1 << 2 * _ROW_BITS)
            row, number = divmod(rest, 1 << _ROW_BITS)
            problem, line = self.page.problem(row, self._cause(cause, row, number)), self.page.line(row)
            if LINE in self.columns and (own := re.fullmatch(r"(.*)\t(\d+)", line)):
                problem = Problem(problem.source, int(own[2]), own[1] if cause == _WIDTH else problem.cause)
            # A line break that is a word makes a blank line, so the rest of its sentence looks like another.
            if not (problems and problems[-1].cause == _LINE_BREAK and line.lstrip(" ").startswith("\t")):
                problems.append(problem)
        return problems

    def _cause(self, cause: int, row: int, number: int) -> str:
        line = self.page.line(row)
        cells = dict(zip(self.columns, (cell[:40] for cell in line.split("\t")), strict=False))
        id, head = cells.get("id", ""), cells.get("head", "")
        causes = {
            _LONG: LONG_LINE,
            _WIDTH: self._wrong_width(row),
            _ID: f"ID is {id!r}, which is not a word number",
            _ORDER: "ID starts again at 1, but no blank line ended the sentence before"
            if id == "1"
            else f"ID is {id}, but word {number} should come next",
            _TOO_MANY: f"the sentence is longer than the limit of {MAX_SENTENCE_WORDS:,} words",
            _HEAD: f"HEAD is {head[1:]!r}, which is no word of the sentence"
            if LINE in self.columns
            else f"HEAD is {head!r}, not a number or _",
            _FAR_HEAD: f"HEAD is {head}, but the sentence has {counted(number, 'word')}",
            _OWN_HEAD: f"HEAD is {head}, the word itself",
            _NO_FORM: "FORM is empty",
            _RANGE: f"the range {id} does not match the words that follow it",
            _CYCLE: f"HEAD is {head}, whose own heads lead back to this word and never to the root",
        }
        return causes[cause]

    def _wrong_width(self, row: int) -> str:
        line = self.page.line(row)
        if line.isdigit() and re.match(rb"\t\s*\n *\t", self.page.lines.text[self.page.lines.ends[row] :].data):
            return _LINE_BREAK
        found, width = line.count("\t") + 1, len(self.columns)
        name = "CoNLL-U" if self.columns == CONLLU and not self.layout.is_vertical else "this file"
        if line.startswith("<") and found == 1:
            return "the line is neither a word nor one whole tag"
        if found < width <= len(line.split()):
            return f"the columns are separated by spaces, but {name} needs tabs"
        return f"the line has {counted(found, 'column')}, but {name} has {width}"


@inlined
def _fault(cause: int, row: int, number: int) -> int:
    """One integer, which is lowest for the fault to name. `number` is for the message."""
    return (cause << _ROW_BITS | row) << _ROW_BITS | number


@in_place
def _read_blocks(lines: Lines, layout: Layout, words: _Words, blocks: np.ndarray) -> int:
    """Fill `words`, and list the rows, length and fault of each block that has words or a fault."""
    count = first = start = 0
    while start < len(lines.marks):
        stop = block_end(lines, start)
        end, text_row, fault = _find_words(lines, layout, words, first, start, stop)
        in_columns, is_plain = _read_columns(lines, layout, words, first, end)
        fault = min(fault, in_columns)
        if fault == _NO_FAULT and layout.head != ABSENT:
            fault = _find_cycle(words, first, end)
        if end > first or fault != _NO_FAULT:
            blocks[count, 0], blocks[count, 1], blocks[count, 2], blocks[count, 3] = start, stop, end - first, fault
            count += 1
        if end > first and fault == _NO_FAULT:
            if not (is_plain or _adjust_spacing(lines, layout, words, first, end)) and text_row != ABSENT:
                _spacing_from_text(lines, layout, words, first, end, text_row)
            first = end
        start = stop
    return count


@inlined
def _find_words(lines: Lines, layout: Layout, words: _Words, first: int, start: int, stop: int) -> tuple[int, int, int]:
    """Check the columns and IDs of a block. Return where its words end, the row of its text, and its fault."""
    fault, text_row, marks, id, covered, range_row, range_id = _NO_FAULT, ABSENT, 0, 1, 0, 0, 0
    for row in range(start, stop):
        line_start, line_end = bounds(lines, row)
        mark = lines.marks[np.uintp(row)]
        marks |= mark
        if line_end - line_start > MAX_LINE_BYTES:
            fault = min(fault, _fault(_LONG, row, 0))
        if not mark & ENTRY:
            text_row = row if mark & TEXT else text_row
            continue
        if not has_width(lines, row, layout.width):
            fault = min(fault, _fault(_WIDTH, row, 0))
            continue
        if layout.id != ABSENT:
            id_start, id_end = field(lines, row, layout.id, layout.width)
            given = bits.number(lines.text, id_start, id_end)
            if given == bits.NOT_A_NUMBER and _is_blank(lines.text, id_start, id_end) and layout.is_vertical:
                given = id
            elif given == bits.NOT_A_NUMBER:
                low, sign, high = _split_id(lines.text, id_start, id_end)
                if min(low, high) < 0 or sign not in (ord("-"), ord(".")):
                    fault = min(fault, _fault(_ID, row, 0))
                elif sign == ord("-") and covered < id == low <= high:
                    covered, range_row, range_id = high, row, id
                elif sign == ord("-"):
                    fault = min(fault, _fault(_RANGE, row, 0))
                continue
            if given != id:
                fault = min(fault, _fault(_ORDER, row, id))
        if id > MAX_SENTENCE_WORDS:
            fault = min(fault, _fault(_TOO_MANY, row, 0))
        word = np.uintp(first + id - 1)
        words.rows[word], words.ids[word] = row, id
        words.printed[word] = range_row if id == range_id else _WITHIN_RANGE if id <= covered else _AS_ITS_FORM
        id += 1
    if covered >= id:
        fault = min(fault, _fault(_RANGE, range_row, 0))
    return first + id - 1, text_row, fault if marks & ENTRY else _NO_FAULT


@inlined
def _is_blank(text: np.ndarray, start: int, end: int) -> bool:
    return start == end or (start + 1 == end and text[start] in (ord("_"), ord("-")))


@inlined
def _split_id(text: np.ndarray, start: int, end: int) -> tuple[int, int, int]:
    """The two numbers of a range (11-12) or an empty node (5.1), and the sign between them."""
    middle = start
    while middle < end and text[middle] >= ord("0"):
        middle += 1
    return bits.number(text, start, middle), text[middle], bits.number(text, middle + 1, end)


@inlined
def _read_columns(lines: Lines, layout: Layout, words: _Words, first: int, end: int) -> tuple[int, bool]:
    """Read each word's head and spacing, and hash the word and its label.

    Return the fault, and whether the spacing is final: some word lacks a space, and none is in a range.
    """
    text, fault, length, any_lacks, has_range = lines.text, _NO_FAULT, end - first, False, layout.is_vertical
    unlabelled = bits.short_digest(_NO_LABEL, 0, 1)
    for word in range(np.uintp(first), np.uintp(end)):
        row, head, key, label = words.rows[word], NO_HEAD, 0, unlabelled
        if layout.head != ABSENT:
            start, stop = field(lines, row, layout.head, layout.width)
            head = bits.number(text, start, stop)
            if head == bits.NOT_A_NUMBER:
                if not (_is_blank(text, start, stop) and (layout.is_vertical or text[start] == ord("_"))):
                    fault = min(fault, _fault(_HEAD, row, 0))
            elif head > length or head == words.ids[word]:
                fault = min(fault, _fault(_FAR_HEAD if head > length else _OWN_HEAD, row, length))
        start, stop = field(lines, row, layout.form, layout.width)
        if start == stop:
            fault = min(fault, _fault(_NO_FORM, row, 0))
        for run in range(len(layout.runs)):
            start, stop = _run_span(lines, layout, row, run)
            key = bits.digest(text, start, stop, key)
        if words.printed[word] != _AS_ITS_FORM:
            start, stop = _printed_span(lines, layout, words, word)
            key, has_range = bits.digest(text, start, stop, key), True
        if layout.deprel != ABSENT:
            start, stop = field(lines, row, layout.deprel, layout.width)
            label = bits.short_digest(text, start, stop)
        lacks = _lacks_space(lines, layout, row)
        any_lacks |= lacks
        words.heads[word], words.spaces[word] = head, not lacks
        words.word_keys[word], words.link_keys[word] = key, label
    return fault, any_lacks and not has_range


@inlined
def _find_cycle(words: _Words, first: int, end: int) -> int:
    """Each round takes a word at least twice as far up its tree, so a few bring all to the top unless there is none."""
    above = words.ancestors
    above[0], reach = 0, 1
    for id in range(1, end - first + 1):
        above[np.uintp(id)] = max(words.heads[np.uintp(first + id - 1)], 0)
    while True:
        stuck = 0
        for id in range(1, end - first + 1):
            above[np.uintp(id)] = ancestor = above[np.uintp(above[np.uintp(above[np.uintp(id)])])]
            stuck |= ancestor
        if not stuck:
            return _NO_FAULT
        if reach > end - first:
            break
        reach *= 2
    # A word that is still short of the top has reached a cycle. Name the first line in that.
    for id in range(1, end - first + 1):
        stuck = above[id] or stuck
    fault = _NO_FAULT
    for _ in range(first, end):
        fault, stuck = min(fault, _fault(_CYCLE, words.rows[first + stuck - 1], 0)), words.heads[first + stuck - 1]
    return fault


@inlined
def _printed_span(lines: Lines, layout: Layout, words: _Words, word: int) -> tuple[int, int]:
    row = words.rows[word] if words.printed[word] == _AS_ITS_FORM else words.printed[word]
    return (0, 0) if row == _WITHIN_RANGE else field(lines, row, layout.form, layout.width)


@inlined
def _run_span(lines: Lines, layout: Layout, row: int, run: int) -> tuple[int, int]:
    start = field(lines, row, layout.runs[run, 0], layout.width)[0]
    return start, field(lines, row, layout.runs[run, 1], layout.width)[1]


@inlined
def _lacks_space(lines: Lines, layout: Layout, row: int) -> bool:
    if layout.misc == ABSENT:
        return False
    start, end = field(lines, row, layout.misc, layout.width)
    if not bits.contains(lines.text, start, end, _NO_SPACE):
        return False
    # CorrectSpaceAfter=No says how the text should have been.
    return bits.starts_with(lines.text, start, _NO_SPACE) or bits.contains(lines.text, start, end, _LATER_NO_SPACE)


@inlined
def _adjust_spacing(lines: Lines, layout: Layout, words: _Words, first: int, end: int) -> bool:
    """Heed ranges and glue. Say whether the file marks any word of the sentence as having no space after it."""
    is_marked = range_lacks = False
    for word in range(first, end):
        here, after = np.uintp(word), np.uintp(min(word + 1, end - 1))
        lacks, is_last = not words.spaces[here], word == end - 1
        if layout.is_vertical:
            lacks = not is_last and (lacks or lines.marks[words.rows[after]] & GLUED != 0)
        if words.printed[here] != _AS_ITS_FORM:
            if words.printed[here] != _WITHIN_RANGE:
                range_lacks = _lacks_space(lines, layout, words.printed[here])
            if not is_last and words.printed[after] == _WITHIN_RANGE:
                words.spaces[here] = False
                continue
            lacks |= range_lacks
        words.spaces[here] = not lacks
        is_marked |= lacks
    return is_marked


@inlined
def _spacing_from_text(lines: Lines, layout: Layout, words: _Words, first: int, end: int, text_row: int) -> None:
    """Take the spacing from `# text = `, if that has as many letters as the words and too few spaces."""
    at, stop = bounds(lines, text_row)
    at, letters, gaps = min(at + 9, stop), 0, 0
    for word in range(first, end):
        form_start, form_end = _printed_span(lines, layout, words, word)
        letters += form_end - form_start
    for start in range(at, stop, bits.STRIDE):
        gaps += bits.count_bits(bits.equal(lines.text, start, SPACE) & bits.first_bits(stop - start))
    if letters + gaps != stop - at or gaps >= end - first - 1:
        return
    for word in range(first, end):
        form_start, form_end = _printed_span(lines, layout, words, word)
        while form_start < form_end:
            form_start += lines.text[at] != SPACE
            at += 1
        words.spaces[word] &= lines.text[at] <= SPACE


@in_place
def _write_words(
    lines: Lines, layout: Layout, words: _Words, places: np.ndarray, ends: np.ndarray, target: np.ndarray
) -> None:
    at = 0
    for index in range(len(places)):
        word = places[index]
        for run in range(len(layout.runs) + (words.printed[word] != _AS_ITS_FORM)):
            if run < len(layout.runs):
                start, end = _run_span(lines, layout, words.rows[word], run)
            else:
                start, end = _printed_span(lines, layout, words, word)
            at = write(target, write(target, at, _TAB, 0, min(run, 1)), lines.text, start, end)
        ends[index] = at


@in_place
def _write_cells(lines: Lines, column: int, width: int, rows: np.ndarray, ends: np.ndarray, target: np.ndarray) -> None:
    at = 0
    for index in range(len(rows)):
        if column != ABSENT:
            start, end = field(lines, rows[index], column, width)
            at = write(target, at, lines.text, start, end)
        ends[index] = at


@in_place
def _hash_cells(lines: Lines, column: int, width: int, rows: np.ndarray, keys: np.ndarray) -> None:
    for index in range(len(rows)):
        start, end = field(lines, rows[index], column, width)
        keys[index] = bits.short_digest(lines.text, start, end)
