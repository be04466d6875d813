"""What a term may look like and what speaks for it, as the files in terms/ give it.

SQL writes a sentence's *shape* with three characters a word: a letter for its part of speech, one for its lemma, and
one for what follows it. The patterns become one regular expression over shapes.
"""

import os
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import ascii_letters

from colloc_duck.errors import CollocError, unknown
from colloc_duck.text_files import read_text
from colloc_duck.ud import UPOS

MAX_LENGTH = 10_000
TAG_LETTERS = dict(zip(UPOS, ascii_letters, strict=False))
_SHIPPED = Path(str(files("colloc_duck.grammars") / "terms"))
_WORD = re.compile(r"[^\s()|?*+]+")
# A word and a hyphen, neither with a space after it.
_JOINED = r"(?:\w.\+-.\+)"


@dataclass(frozen=True)
class TermPatterns:
    """`lemmas` has the letter of each lemma that the `expression` names."""

    expression: str
    lemmas: dict[str, str]
    is_fallback: bool


def load_patterns(name: str | os.PathLike[str] | None, language: str | None) -> TermPatterns:
    """The patterns in a user's file, those shipped under a name, or those of a language."""
    shipped = {path.stem: path for path in sorted(_SHIPPED.glob("*.txt"))}
    if name is None:
        path = shipped.get(_plain(language), shipped["default"])
    elif not (path := shipped.get(str(name).lower(), Path(name).expanduser())).is_file():
        raise unknown("language or file", str(name), shipped)
    if path.stat().st_size > MAX_LENGTH:
        raise CollocError(f"{path}: patterns may take at most {MAX_LENGTH:,} bytes. Check that this is the right file.")
    lemmas: dict[str, str] = {}
    lines = (line.partition("#")[0] for line in unicodedata.normalize("NFC", read_text(path)).split("\n"))
    found = [_expression(line, lemmas, f"{path}:{number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not found:
        raise CollocError(f"{path}: there is no pattern. Write one on each line, such as: ADJ* NOUN")
    return TermPatterns("|".join(found), lemmas, name is None and path == shipped["default"])


def term_weights(language: str | None, has_reference: bool) -> dict[str, list[float]]:
    """Each feature's weight for a single word, and for a longer term."""
    weights = tomllib.loads((_SHIPPED / "weights.toml").read_text("utf-8"))
    return weights.get(_plain(language), weights["default"])["with_reference" if has_reference else "alone"]


def _plain(language: str | None) -> str:
    return re.split("[-_]", language or "")[0].lower()


def _expression(pattern: str, lemmas: dict[str, str], place: str) -> str:
    def word(found: re.Match[str]) -> str:
        if found[0] == "ADJ":
            return rf"(?:{TAG_LETTERS['ADJ']}..|{_JOINED}+\w..)"
        if found[0] in UPOS:
            return f"(?:{_JOINED}*{TAG_LETTERS[found[0]]}..)"
        if found[0].isupper():
            raise unknown("part of speech", found[0], UPOS, place)
        if found[0].lower() not in lemmas and len(lemmas) == len(ascii_letters):
            raise CollocError(f"{place}: patterns may name at most {len(ascii_letters)} lemmas. Use a part of speech.")
        return f"(?:.{lemmas.setdefault(found[0].lower(), ascii_letters[len(lemmas) % len(ascii_letters)])}.)"

    if re.search(r"[\[\]{}]|[(?*+]\s*[?*+]", pattern):
        raise CollocError(f"{place}: a pattern has only words, ( | ), and one of ? * + after a word or a group.")
    expression = "".join(_WORD.sub(word, pattern).split())
    try:
        re.compile(expression)
    except (re.error, RecursionError) as error:
        raise CollocError(f"{place}: this is not a pattern: {getattr(error, 'msg', 'it is too deep')}.") from None
    return expression
