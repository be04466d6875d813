"""Tells whether any paragraph in some CoNLL-U has comments of its own, at a small part of the cost of reading it."""

import numpy as np

from colloc_duck.ingest import bits
from colloc_duck.ingest.compiled import in_place, inlined
from colloc_duck.ingest.lines import NEWLINE, constant

_NEWPAR, _NEWDOC, _SENT_ID, _TEXT = map(constant, (b"# newpar", b"# newdoc", b"# sent_i", b"# text ="))


@in_place
def has_paragraph_comments(text: np.ndarray, size: int) -> bool:
    """The text is padded past its `size`."""
    for stride in range(0, size, bits.STRIDE):
        found = bits.equal(text, stride, _NEWPAR[0]) & bits.equal(text, stride + 5, _NEWPAR[5])
        found &= bits.first_bits(size - stride)
        while found:
            at, found = stride + bits.lowest(found), bits.without_lowest(found)
            if bits.starts_with(text, at, _NEWPAR):
                while at < size and text[at] != NEWLINE:
                    at += 1
                if text[at + 1] == _NEWPAR[0] and not _is_usual(text, at + 1):
                    return True
    return False


@inlined
def _is_usual(text: np.ndarray, start: int) -> bool:
    opens = bits.starts_with(text, start, _NEWPAR) or bits.starts_with(text, start, _NEWDOC)
    return opens or bits.starts_with(text, start, _SENT_ID) or bits.starts_with(text, start, _TEXT)
