"""Gives users' regular expressions the character classes of Unicode, where DuckDB's know only ASCII."""

import re

# As in Unicode's Technical Standard 18, annex C. Each is written as it would stand between brackets.
_CLASSES = {
    r"\w": r"\pL\pM\pN\p{Pc}\x{200C}\x{200D}",
    r"\W": r"\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\pS\pZ\p{Cc}",
    r"\d": r"\p{Nd}",
    r"\D": r"\P{Nd}",
    r"\s": r"\pZ\t-\r\x{85}",
    r"\S": r"\pL\pM\pN\pP\pS\p{Cf}\p{Co}",
    "[:alpha:]": r"\pL\pM",
    "[:alnum:]": r"\pL\pM\pN",
    "[:upper:]": r"\p{Lu}\p{Lt}",
    "[:lower:]": r"\p{Ll}",
    "[:punct:]": r"\pP$+<=>\^`|~",
}
_CLASSES |= {"[:word:]": _CLASSES[r"\w"], "[:digit:]": _CLASSES[r"\d"], "[:space:]": _CLASSES[r"\s"]}
_MEMBER = re.compile(r"\\.|\[:\w+:\]", re.DOTALL)
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]|\\p(L|\{[A-Z][a-z]{2}|\{L)")
_PART = re.compile(r"\\Q.*?(?:\\E|$)|\\.|\[\^?+\]?+(?:\\.|\[:\w+:\]|[^\]])*+\]", re.DOTALL)


def unicode_classes(pattern: str) -> str:
    r"""The same expression, with `\w`, `\d`, `\s`, their opposites and `[[:alpha:]]` and its kin for every script."""
    return _PART.sub(lambda part: _widened(part[0]), pattern)


def boundary_fault(pattern: str) -> str | None:
    r"""Why `\b` would go wrong here. RE2 has no look-around, so it cannot be widened as the classes are."""
    parts = {part[0] for part in _PART.finditer(pattern)}
    if parts & {r"\b", r"\B"} and _OTHER_LETTER.search(unicode_classes(pattern)):
        return rf"in {pattern}, \b knows only the letters A to Z. Write (^|\W) before a word, and (\W|$) after it"
    return None


def _widened(part: str) -> str:
    if part.startswith("["):
        return "[" + _MEMBER.sub(lambda member: _CLASSES.get(member[0], member[0]), part[1:])
    return f"[{'^' * part.isupper()}{_CLASSES[part.lower()]}]" if part in _CLASSES else part
