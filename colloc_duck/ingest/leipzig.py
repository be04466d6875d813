"""Leipzig's sentence files, with a number before each sentence: as they come, or as a spreadsheet has saved them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

# A spreadsheet may write a whole number as 1.0 or 1.2E+11.
ROW_NUMBER = re.compile(r'^\s*("?)(\d+(?:\.0+|(?:\.\d+)?E\+\d+)?)\1([\t,;])')
_NUMBERED = re.compile(rf"{ROW_NUMBER.pattern}([^\t]+?)\s*")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"\s*')


def is_leipzig(text: str) -> bool:
    """After a comma, only numbers that count the lines are labels, since prose may open with one."""
    lines = [line for line in text[: 1 << 16].splitlines()[:100] if line.strip()]
    rows = [found for line in lines if (found := _NUMBERED.fullmatch(_unquoted(line)))]
    tabbed = sum(row[3] == "\t" for row in rows)
    counting = sum(float(below[2]) - float(above[2]) == 1 for above, below in pairwise(rows))
    return 2 * max(tabbed, counting + bool(counting)) > len(lines)


def leipzig_sentences(opening: str, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Quotation marks are a spreadsheet's if every sentence that has any is quoted in its way."""
    is_quoted = all(_QUOTED.fullmatch(text) for text in map(_sentence, opening.splitlines()) if '"' in text)
    return ((number, _unquoted(_sentence(line)) if is_quoted else _sentence(line)) for number, line in lines)


def _sentence(line: str) -> str:
    return ROW_NUMBER.sub("", _unquoted(line) if re.match(r'"\d+\t', line) else line)


def _unquoted(text: str) -> str:
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(text)) else text
