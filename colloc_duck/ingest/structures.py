"""Tells the lines of a vertical file apart, and reads the attributes of its XML-like tags. Tags need not nest."""

from typing import NamedTuple

import numpy as np

from colloc_duck.ingest import bits
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.lines import (
    BOM,
    ENTRY,
    GLUED,
    MISSHAPEN,
    NEWLINE,
    OPENS_BLOCK,
    OPENS_DOCUMENT,
    OPENS_FILE,
    SPACE,
    TAB,
    TAG,
    Lines,
    bounds,
    constant,
    count_tabs,
    field,
    has_width,
    is_letter,
    is_named,
    is_space,
    lower,
    write,
)
from colloc_duck.ingest.word_lines import ABSENT, Layout

_LESS, _GREATER, _SLASH, _EQUALS, _QUOTE, _APOSTROPHE = b"<>/=\"'"
_ID, _XML_ID, _DASH, _UNKNOWN = map(constant, (b"id", b"xml:id", b"-", b"<unknown>"))
_START, _META, _UNDERSCORE, _IS, _END = map(constant, (b"# ", b"meta::", b"_", b" = ", b"\n"))
_SENT_ID, _NEWDOC_ID, _HAS_ATTRIBUTE, _TAB = map(constant, (b"sent_id", b"newdoc id", b"=", b"\t"))
# Of structures with one name, no more than this many lie within each other. Any more were never closed.
_DEEPEST = 8


class Signs(NamedTuple):
    """Sets of tag names, and of words and their tags, each made by `signs`."""

    boundaries: np.ndarray
    document: np.ndarray
    sentences: np.ndarray
    inner: np.ndarray
    glue: np.ndarray
    final_forms: np.ndarray
    closing_forms: np.ndarray
    final_tags: np.ndarray


def signs(*texts: str) -> np.ndarray:
    """Texts by their length: each row has those of one length, one after the other, and then zeros."""
    encoded = [text.encode() for text in texts]
    longest = max(map(len, encoded), default=0)
    rows = [b"".join(text for text in encoded if len(text) == length) for length in range(longest + 1)]
    return constant(b"".join(row.ljust(max(map(len, rows)) + 1, b"\0") for row in rows)).reshape(len(rows), -1)


@inlined
def _is_among(text: np.ndarray, span: tuple[int, int], signs: np.ndarray, any_case: bool) -> bool:
    start, length, sign = span[0], span[1] - span[0], 0
    while length < len(signs) and signs[length, sign]:
        at = 0
        while at < length and (lower(text[start + at]) if any_case else text[start + at]) == signs[length, sign + at]:
            at += 1
        if at == length:
            return True
        sign += length
    return False


@inlined
def _is_in_name(byte: int) -> bool:
    return is_letter(byte) or byte in (ord(":"), ord("."), ord("-"))


@inlined
def _name(text: np.ndarray, start: int) -> tuple[int, int]:
    """Where the name of a tag starts and ends. It is empty if there is none."""
    start = end = start + 1 + (text[start + 1] == _SLASH)
    if is_letter(text[start]) and text[start] > ord("9"):
        while _is_in_name(text[end]):
            end += 1
    return start, end


@inlined
def _is_bare_tag(text: np.ndarray, start: int, end: int) -> bool:
    name_start, name_end = _name(text, start)
    closing = name_end + (text[name_end] == _SLASH)
    return text[start] == _LESS and name_end > name_start and closing == end - 1 and text[closing] == _GREATER


@inlined
def _is_tag(lines: Lines, row: int, start: int) -> bool:
    """A tab tells a word such as `<para>⇥-⇥YO` from a tag, whose first `>` outside quotes must end the line."""
    text, end = lines.text, bounds(lines, row)[1]
    if text[start] != _LESS or text[end - 1] != _GREATER:
        return False
    name_start, at = _name(text, start)
    has_tab = count_tabs(lines, row) > 0 and bits.contains(text, start, end, _TAB)
    if at == name_start:
        return text[start + 1] in (ord("?"), ord("!")) and not has_tab
    if text[at] not in (SPACE, TAB):
        return _is_bare_tag(text, start, end)
    is_quoted = False
    while has_tab and at < end - 1 and (is_quoted or text[at] != _GREATER):
        is_quoted ^= text[at] == _QUOTE
        at += 1
    return not has_tab or (at == end - 1 and not is_quoted)


@inlined
def _is_markup(lines: Lines, layout: Layout, row: int) -> bool:
    """A tag with no lemma, such as `<para>⇥-⇥YO`, is markup that went through the tagger."""
    if layout.lemma == ABSENT or lines.text[lines.starts[row]] != _LESS:
        return False
    start, end = field(lines, row, layout.lemma, layout.width)
    has_no_lemma = is_named(lines.text, start, end, _DASH) or is_named(lines.text, start, end, _UNKNOWN)
    start, end = field(lines, row, layout.form, layout.width)
    return has_no_lemma and _is_bare_tag(lines.text, start, end)


@in_place
def mark_vertical(lines: Lines, layout: Layout, signs: Signs, first: int, has_header: bool, by_blanks: bool) -> None:
    """The rows before `first` are tags that were carried over. Words after a document's end open another."""
    text, glued, closed_at = lines.text, 0, ABSENT
    for row in range(len(lines.marks)):
        start, end = bounds(lines, row)
        mark = lines.marks[row]
        if mark & OPENS_FILE:
            closed_at = ABSENT
        while start < end and is_space(text[start]):
            start += 1
        if start == end:
            mark |= OPENS_BLOCK * by_blanks
        elif _is_tag(lines, row, start):
            lines.starts[row] = start
            name, is_closing = _name(text, start), text[start + 1] == _SLASH
            mark |= OPENS_BLOCK * _is_among(text, name, signs.boundaries, True)
            if _is_among(text, name, signs.glue, True):
                glued = GLUED
            elif name[1] > name[0] and text[end - 2] != _SLASH:
                mark |= TAG
                if row >= first and _is_among(text, name, signs.document, True):
                    mark |= OPENS_DOCUMENT * (not is_closing)
                    closed_at = row if is_closing else ABSENT
        elif not (has_header and mark & OPENS_FILE):
            is_misshapen = not has_width(lines, row, layout.width)
            if is_misshapen or not _is_markup(lines, layout, row):
                mark |= ENTRY | glued | MISSHAPEN * is_misshapen
                if closed_at != ABSENT:
                    lines.marks[closed_at] |= OPENS_DOCUMENT
                glued, closed_at = 0, ABSENT
        lines.marks[row] = mark


@in_place
def mark_sentence_ends(lines: Lines, layout: Layout, signs: Signs) -> None:
    """Open a block after a sentence-final word and the brackets, marks and glued words that trail it."""
    has_ended = False
    for row in range(len(lines.marks)):
        mark = lines.marks[row]
        has_ended &= not mark & OPENS_BLOCK
        if not mark & ENTRY:
            continue
        is_final, trails = False, mark & GLUED != 0
        if not mark & MISSHAPEN:
            form = field(lines, row, layout.form, layout.width)
            is_final = _is_among(lines.text, form, signs.final_forms, False)
            trails |= is_final or _is_among(lines.text, form, signs.closing_forms, False)
            if layout.xpos != ABSENT:
                is_final |= _is_among(lines.text, field(lines, row, layout.xpos, layout.width), signs.final_tags, False)
        if has_ended and not trails:
            lines.marks[row] |= OPENS_BLOCK
        has_ended = is_final or (has_ended and trails)


@inlined
def _compare_names(lines: Lines, row: int, other: int) -> int:
    """Below zero if the first tag's name comes earlier in the alphabet, and zero if they are the same."""
    text, at, other_at = lines.text, bounds(lines, row)[0] + 1, bounds(lines, other)[0] + 1
    at, other_at = at + (text[at] == _SLASH), other_at + (text[other_at] == _SLASH)
    while _is_in_name(text[at]) and lower(text[at]) == lower(text[other_at]):
        at, other_at = at + 1, other_at + 1
    return lower(text[at]) * _is_in_name(text[at]) - lower(text[other_at]) * _is_in_name(text[other_at])


@inlined
def _track(lines: Lines, signs: Signs, row: int, opened: np.ndarray, count: int) -> int:
    """Bring up to date the rows of the open tags, which are sorted by name and then by age. Return their number."""
    start, end = bounds(lines, row)
    after = count
    while after > 0 and _compare_names(lines, opened[after - 1], row) > 0:
        after -= 1
    first = after
    while first > 0 and _compare_names(lines, opened[first - 1], row) == 0:
        first -= 1
    is_closing = lines.text[start + 1] == _SLASH
    nests = not _is_of(lines, row, signs.inner) or _is_of(lines, row, signs.document)
    if after > first and (is_closing or not nests or after - first == _DEEPEST):
        for index in range(after - 1 if is_closing else first, count - 1):
            opened[index] = opened[index + 1]
        after, count = after - 1, count - 1
    if is_closing or not (nests or bits.contains(lines.text, start, end, _HAS_ATTRIBUTE)):
        return count
    for index in range(count, after, -1):
        opened[index] = opened[index - 1]
    opened[after] = row
    return count + 1


@inlined
def _is_innermost(lines: Lines, tags: np.ndarray, index: int) -> bool:
    return index + 1 == len(tags) or _compare_names(lines, tags[index], tags[index + 1]) != 0


@in_place
def find_open(lines: Lines, signs: Signs, opened: np.ndarray) -> int:
    """List the rows of the tags that are open after the last line, and return their number."""
    count = 0
    for row in range(len(lines.marks)):
        if lines.marks[row] & TAG:
            count = _track(lines, signs, row, opened, count)
    return count


@in_place
def copy_tags(text: np.ndarray, size: int, skips_sentences: bool, target: np.ndarray) -> int:
    """Copy the lines that open with `<`, but for <g/> and perhaps <s>. Return the length of the copy."""
    at = 0
    for stride in range(0, size, bits.STRIDE):
        found = bits.equal(text, stride, _LESS) & bits.first_bits(size - stride)
        while found:
            before = start = end = stride + bits.lowest(found)
            found = bits.without_lowest(found)
            first, last = _name(text, start)
            if last == first + 1 and (text[first] == ord("g") or (skips_sentences and text[first] == ord("s"))):
                continue
            while before > 0 and (text[before - 1] in (SPACE, TAB) or text[before - 1] in (BOM[0], BOM[1], BOM[2])):
                before -= 1
            if before == 0 or text[before - 1] == NEWLINE:
                while end < size and text[end] != NEWLINE:
                    end += 1
                at = write(target, at, text, start, min(end + 1, size))
    return at


@in_place
def describe(
    lines: Lines,
    signs: Signs,
    firsts: np.ndarray,
    lasts: np.ndarray,
    are_documents: bool,
    opened: np.ndarray,
    ends: np.ndarray,
    target: np.ndarray,
) -> None:
    """Write the attributes of the tags that are open from each first row to its last. `opened` is room to work in."""
    at = row = count = 0
    document_row = ABSENT
    for unit in range(len(firsts)):
        while row <= lasts[unit]:
            if lines.marks[row] & OPENS_FILE:
                count, document_row = 0, ABSENT
            if lines.marks[row] & TAG:
                count = _track(lines, signs, row, opened, count)
                if _is_of(lines, row, signs.document):
                    document_row = ABSENT
                    for tag in opened[:count]:
                        document_row = tag if _is_of(lines, tag, signs.document) else document_row
            row += 1
        if not are_documents:
            at = _describe_sentence(target, at, lines, signs, opened[:count], firsts[unit], document_row)
        elif document_row != ABSENT and firsts[unit] != ABSENT:
            at = _describe_document(target, at, lines, signs, opened[:count], document_row)
        ends[unit] = at


@inlined
def _is_of(lines: Lines, row: int, names: np.ndarray) -> bool:
    return _is_among(lines.text, _name(lines.text, bounds(lines, row)[0]), names, True)


@inlined
def _describe_document(target: np.ndarray, at: int, lines: Lines, signs: Signs, tags: np.ndarray, own: int) -> int:
    """A document has the attributes of its own tag, and of the outer ones around it."""
    at = _write_attributes(target, at, lines, own, True, True)
    for index, tag in enumerate(tags):
        if tag < own and _is_innermost(lines, tags, index) and not _is_of(lines, tag, signs.inner):
            at = _write_attributes(target, at, lines, tag, True, False)
    return at


@inlined
def _describe_sentence(
    target: np.ndarray, at: int, lines: Lines, signs: Signs, tags: np.ndarray, first: int, document_row: int
) -> int:
    """A sentence has the attributes of the tags around all of it, unless its document has them."""
    for index, tag in enumerate(tags):
        is_around = tag < first and tag != document_row and _is_innermost(lines, tags, index)
        if is_around and (tag > document_row or _is_of(lines, tag, signs.inner)):
            at = _write_attributes(target, at, lines, tag, False, _is_of(lines, tag, signs.sentences))
    return at


@inlined
def _add(target: np.ndarray, at: int, text: np.ndarray) -> int:
    return write(target, at, text, 0, len(text))


@inlined
def _write_attributes(target: np.ndarray, at: int, lines: Lines, row: int, of_document: bool, is_own: bool) -> int:
    """One comment for each attribute, such as `# p_n = 1`. The id in a unit's own tag is spelled as in CoNLL-U."""
    text, (start, end) = lines.text, bounds(lines, row)
    name_start, name_end = _name(text, start)
    while start < end:
        key_start, key_end, value_start, value_end, start = _next_attribute(text, start, end)
        if key_start == key_end:
            continue
        is_id = is_named(text, key_start, key_end, _ID) or is_named(text, key_start, key_end, _XML_ID)
        at = _add(target, at, _START)
        if is_id and is_own:
            at = _add(target, at, _NEWDOC_ID if of_document else _SENT_ID)
        else:
            at = _add(target, at, _META) if of_document else at
            if not (of_document and is_own):
                at = _add(target, _write_lower(target, at, text, name_start, name_end), _UNDERSCORE)
            at = _add(target, at, _ID) if is_id else write(target, at, text, key_start, key_end)
        at = _add(target, write(target, _add(target, at, _IS), text, value_start, value_end), _END)
    return at


@inlined
def _write_lower(target: np.ndarray, at: int, text: np.ndarray, start: int, end: int) -> int:
    for offset in range(min(end - start, len(target) - at)):
        target[at + offset] = lower(text[start + offset])
    return at + end - start


@inlined
def _next_attribute(text: np.ndarray, start: int, end: int) -> tuple[int, int, int, int, int]:
    """The bounds of the key and the value around the next `=`, and where to go on. The key is empty without one."""
    sign = start
    while sign < end and text[sign] != _EQUALS:
        sign += 1
    key_end = sign
    while key_end > start and is_space(text[key_end - 1]):
        key_end -= 1
    key_start = key_end
    while key_start > start and (_is_in_name(text[key_start - 1]) or text[key_start - 1] > 127):
        key_start -= 1
    if sign == end or key_start == key_end:
        return sign, sign, sign, sign, sign + 1
    value = sign + 1
    while is_space(text[value]):
        value += 1
    if text[value] in (_QUOTE, _APOSTROPHE):
        for closing in range(value + 1, end):
            if text[closing] == text[value]:
                return key_start, key_end, value + 1, closing, closing + 1
    after = value
    while text[after] != _GREATER and not is_space(text[after]):
        after += 1
    return key_start, key_end, value, after, after
