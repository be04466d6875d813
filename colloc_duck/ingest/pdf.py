"""The paragraphs of a PDF. PDFium reads its lines, which are joined here, less the running heads and page numbers."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

from colloc_duck.ingest.archives import MAX_RATIO, SMALL_BYTES, check_expansion
from colloc_duck.lazy import lazy_imports

with lazy_imports("documents"):
    import pypdfium2

MAX_EXPANDED_BYTES = 512 << 20
_BREAK = "\ufffe"  # What PDFium puts for a hyphen at the end of a line.
_LINE = re.compile(rf"[^\s\uf020-\uf0ff][^\r\n{_BREAK}]*{_BREAK}?")  # Bullets are in a symbol font's own codes.
_UNMARKED_BREAK = re.compile(r"(?<=[^\W\d])[-\u00ad\u2010]$")  # as at the end of a page
_BROKEN_WORD = re.compile(rf"\b(\w+){_BREAK} (\w+)")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNSPACED = re.compile("(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]) (?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])")
_FINAL = re.compile(r"[.!?:؟。！？][\"”’»)]*$")
_PAGE_NUMBER = re.compile(r"\W*(page )?\d+( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_MARGIN, _EDGE = 0.15, 0.09  # of a page's height


class _Line(NamedTuple):
    text: str
    bottom: int
    height: float
    is_at_edge: bool
    is_outermost: bool = False

    @property
    def pattern(self) -> tuple[str, int]:
        return re.sub(r"\d+", "0", self.text), self.bottom


def pdf_paragraphs(name: str, content: bytes) -> list[str]:
    """A scan gives none."""
    _check_streams(name, content)
    pages, size = [], 0
    with closing(pypdfium2.PdfDocument(content)) as document:
        for page in document:
            with closing(page):
                pages.append(_lines(page))
            size += sum(len(line.text) for line in pages[-1])
            check_expansion(name, len(content), size, MAX_EXPANDED_BYTES)
    recurring = Counter(line.pattern for page in pages for line in page if line.is_outermost)
    heads = {pattern for pattern, count in recurring.items() if count >= max(2, min(3, len(pages)))}
    lines = [line for page in pages for line in page if line.pattern not in heads and not _is_marginal(line, page)]
    return _mended("".join(_joined(_with_notes_last(lines)))).splitlines()


def _is_marginal(line: _Line, page: list[_Line]) -> bool:
    """A page number, or a line that stands far from the text and is neither a sentence nor a title in larger type."""
    if not line.is_outermost or _PAGE_NUMBER.fullmatch(line.text):
        return line.is_outermost
    others = [other for other in page if other.bottom != line.bottom]
    if not others or not line.is_at_edge or _FINAL.search(line.text):
        return False
    is_apart = min(abs(other.bottom - line.bottom) for other in others) > 2.5 * line.height
    return is_apart and line.height < 1.25 * median(other.height for other in others)


def _check_streams(name: str, content: bytes) -> None:
    """PDFium unpacks a stream whole, however large. It leaves pictures alone."""
    most = min(max(SMALL_BYTES, MAX_RATIO * len(content)), MAX_EXPANDED_BYTES)
    expanded = 0
    for found in _STREAM.finditer(content):
        if b"/Image" not in content[max(0, found.start() - 1000) : found.start()].rpartition(b" obj")[2]:
            data = content[found.end() : content.find(b"endstream", found.end())]
            with suppress(zlib.error):
                while data := zlib.decompressobj().decompress(data, most + 1):
                    check_expansion(name, len(content), expanded := expanded + len(data), MAX_EXPANDED_BYTES)


def _lines(page: Any) -> list[_Line]:
    letters, height, lines = page.get_textpage(), page.get_height(), []
    for found in _LINE.finditer(letters.get_text_range()):
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(letters, found.start())
        _, bottom, _, top = letters.get_charbox(max(index, 0), loose=True)
        is_at_edge = not _EDGE * height < bottom < (1 - _EDGE) * height
        lines.append(_Line(_UNMARKED_BREAK.sub(_BREAK, found[0].rstrip()), round(bottom), top - bottom, is_at_edge))
    levels = sorted({line.bottom for line in lines})
    edges = {level for level in levels[:2] if level < _MARGIN * height}
    edges |= {level for level in levels[-2:] if level > (1 - _MARGIN) * height}
    return [line._replace(is_outermost=line.bottom in edges) for line in lines]


def _with_notes_last(lines: list[_Line]) -> list[_Line]:
    """Small type at the foot of a page or column must not cut the sentence that goes on above the next."""
    usual = median(line.height for line in lines) if lines else 0
    runs = [list(run) for _, run in groupby(lines, lambda line: line.height < 0.9 * usual)]

    def is_note(place: int) -> bool:
        if not 0 < place < len(runs) - 1 or runs[place][0].height >= 0.9 * usual:
            return False
        return (
            not _FINAL.search(runs[place - 1][-1].text) and runs[place + 1][0].bottom > runs[place][-1].bottom + usual
        )

    return [line for place in sorted(range(len(runs)), key=is_note) for line in runs[place]]


def _joined(lines: list[_Line]) -> Iterator[str]:
    """A paragraph ends at a gap, a change of type size or a short line, unless its sentence plainly goes on."""
    steps = Counter(above.bottom - below.bottom for above, below in pairwise(lines) if above.bottom > below.bottom)
    usual_step = steps.most_common(1)[0][0] if steps else 0
    full = max(40, sorted(len(line.text) for line in lines)[len(lines) * 4 // 5]) if lines else 0
    for line, following in pairwise(lines):
        is_final, filled = bool(_FINAL.search(line.text)), len(line.text) + len(following.text.split()[0])
        ends = (
            line.bottom - following.bottom > 1.25 * usual_step + 1
            or abs(line.height - following.height) > 0.15 * line.height
            or filled < full * (0.9 if is_final else 0.6)
        )
        goes_on = line.text.endswith(_BREAK) or (following.text[0].islower() and not is_final)
        yield line.text + ("\n" if ends and not goes_on else " ")
    yield from (line.text for line in lines[-1:])


def _mended(text: str) -> str:
    """A broken word keeps its hyphen if it has one elsewhere in the text, or goes on with a capital or a digit."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    hyphenated = set(re.findall(r"\b(?=(\w+-\w+))", text.lower()))

    def mend(found: re.Match[str]) -> str:
        start, end = found.groups()
        is_compound = f"{start}-{end}".lower() in hyphenated or not (end[0].islower() or start.isupper())
        return start + "-" * is_compound + end

    return _UNSPACED.sub("", _BROKEN_WORD.sub(mend, text).replace(_BREAK, "-"))
