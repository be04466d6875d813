"""Tells the lines of a CoNLL file apart, and gives its comments to its sentences and documents."""

import numpy as np

from colloc_duck.ingest import bits
from colloc_duck.ingest.batch import Comments
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.lines import (
    COMMENT,
    ENTRY,
    NEWLINE,
    OPENS_BLOCK,
    OPENS_DOCUMENT,
    OPENS_FILE,
    TEXT,
    Lines,
    Page,
    block_end,
    bounds,
    constant,
    count_tabs,
    is_letter,
    is_named,
    is_space,
    write,
)

_TEXT, _SENT_ID, _NEWPAR, _NEWDOC, _ID = map(constant, (b"# text =", b"# sent_i", b"# newpar", b"newdoc", b"id"))
_NEWDOC_COMMENT, _META = constant(b"# newdoc"), constant(b"# meta::")


def comments_of(page: Page, starts: np.ndarray, stops: np.ndarray, document_rows: np.ndarray) -> Comments:
    """The text is not kept, since forms and spacing rebuild it."""
    return Comments(
        page.written(_describe_sentences, len(starts), starts, stops),
        page.written(_describe_documents, len(document_rows), document_rows),
    )


@in_place
def mark_conll(lines: Lines, word_tabs: int) -> None:
    """A line with `word_tabs` tabs is no comment, but the word `#`."""
    has_newdoc = False
    for row in range(len(lines.marks)):
        start, end = bounds(lines, row)
        if start == end:
            mark, has_newdoc = OPENS_BLOCK, False
        elif lines.text[start] != ord("#") or count_tabs(lines, row) >= word_tabs:
            mark = ENTRY
        elif bits.starts_with(lines.text, start, _TEXT):
            mark = TEXT
        elif _opens_document(lines.text, start, end, has_newdoc):
            mark, has_newdoc = OPENS_DOCUMENT, True
        else:
            mark = COMMENT
        lines.marks[row] |= mark


@inlined
def _opens_document(text: np.ndarray, start: int, end: int, has_newdoc: bool) -> bool:
    """`# newdoc genre = news` only describes a document, if a `# newdoc` just above has opened one."""
    at = start + 1
    while at < end and is_space(text[at]):
        at += 1
    if not is_named(text, at, at + len(_NEWDOC), _NEWDOC):
        return False
    at += len(_NEWDOC)
    names_id = text[at] in (ord(" "), ord("_")) and is_named(text, at + 1, at + 3, _ID) and not is_letter(text[at + 3])
    return not has_newdoc or at == end or names_id


@inlined
def _write_line(target: np.ndarray, at: int, lines: Lines, row: int) -> int:
    start, end = bounds(lines, row)
    while lines.text[end] != NEWLINE:
        end += 1
    return write(target, at, lines.text, start, end + 1)


@in_place
def _describe_sentences(
    lines: Lines, starts: np.ndarray, stops: np.ndarray, ends: np.ndarray, target: np.ndarray
) -> None:
    """The comments between `# newpar` and `# sent_id` go to all of a paragraph's sentences.

    The `# meta::` lines below a `# newdoc` are left to the document.
    """
    at = seen = first = last = 0
    for sentence in range(len(starts)):
        start, stop = starts[sentence], stops[sentence]
        bits.prefetch(lines.text, lines.starts[starts[min(sentence + 4, len(starts) - 1)]])
        has_newdoc = False
        for row in range(start, stop):
            mark = lines.marks[np.uintp(row)]
            if mark & OPENS_DOCUMENT:
                has_newdoc = True
            elif mark & COMMENT and not (has_newdoc and bits.starts_with(lines.text, lines.starts[row], _META)):
                at = _write_line(target, at, lines, row)
        first, last = _paragraph_rows(lines, seen, stop, first, last)
        for row in range(first, last if last < start else first):
            if lines.marks[row] & COMMENT and not _is_of_sentence(lines.text, lines.starts[row]):
                at = _write_line(target, at, lines, row)
        ends[sentence], seen = at, stop


@in_place
def find_last_opening(text: np.ndarray) -> int:
    """Where the last `# newpar` or `# newdoc` starts, or 0. Python's `rfind` would take longer than the scanner."""
    end = len(text) - len(_NEWPAR) + 1
    while end > 0:
        start = max(end - bits.STRIDE, 0)
        if not start or bits.equal(text, start, _NEWPAR[0]) & bits.equal(text, start + 4, _NEWPAR[4]):
            for at in range(end - 1, start - 1, -1):
                if bits.starts_with(text, at, _NEWPAR) or bits.starts_with(text, at, _NEWDOC_COMMENT):
                    return at
        end = start
    return 0


@inlined
def _paragraph_rows(lines: Lines, start: int, stop: int, first: int, last: int) -> tuple[int, int]:
    """The rows that describe the paragraph at `stop`, given those for the one at `start`."""
    is_open = False
    for row in range(start, stop):
        mark = lines.marks[np.uintp(row)]
        if mark == ENTRY:
            continue
        is_open &= not mark & OPENS_BLOCK
        if mark & (OPENS_FILE | OPENS_DOCUMENT):
            first = last = row
        if mark & COMMENT and not is_open and bits.starts_with(lines.text, lines.starts[row], _NEWPAR):
            first, last, is_open = row, row, True
        elif mark & COMMENT and is_open and bits.starts_with(lines.text, lines.starts[row], _SENT_ID):
            last, is_open = row, False
    return first, last


@in_place
def _describe_documents(lines: Lines, rows: np.ndarray, ends: np.ndarray, target: np.ndarray) -> None:
    """A document has the comments of the block that opens it, even those above its `# newdoc`."""
    at = document = 0
    while document < len(rows):
        start = rows[document]
        while start > 0 and not lines.marks[start] & OPENS_BLOCK:
            start -= 1
        stop = block_end(lines, start)
        if lines.marks[start] & OPENS_FILE and document + 1 < len(rows) and rows[document + 1] < stop:
            ends[document] = at
            document += 1
        for row in range(start, stop):
            if lines.marks[row] & OPENS_DOCUMENT and row > rows[document]:
                ends[document] = at
                document += 1
            if lines.marks[row] & (COMMENT | OPENS_DOCUMENT) and not _is_of_sentence(lines.text, lines.starts[row]):
                at = _write_line(target, at, lines, row)
        ends[document] = at
        document += 1


@inlined
def _is_of_sentence(text: np.ndarray, start: int) -> bool:
    return bits.starts_with(text, start, _SENT_ID) or bits.starts_with(text, start, _NEWPAR)
