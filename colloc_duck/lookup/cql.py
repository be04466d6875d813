"""Parses CQL's bracket syntax into layouts: the runs of token conditions that a query can match."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

from colloc_duck.errors import CollocError
from colloc_duck.voice import in_shell

MAX_QUERY = 2000
MAX_SPAN = 32  # Every distance within a hit gets a bit of a bigint.
MAX_LAYOUTS = 512
MAX_DEPTH = 20
ATTRIBUTES = {
    **{name: name for name in ("form", "lemma", "upos", "xpos", "feats", "deprel")},
    **{"word": "form", "pos": "upos", "tag": "xpos"},
}
# Word processors turn straight quotes into curly ones.
_QUOTES = {'"': '"', "'": "'", "“": "”", "„": "“"}
_CQL = re.compile(r"""[(\s]*(\[.|["“„].*["”“])|.*\[\s*(\]|[!(\s]*\w+\s*!?=)""", re.DOTALL)


@dataclass(frozen=True)
class Test:
    """An attribute and a regular expression for all of its value. The flags are c, d and l, as in CQP."""

    attribute: str
    pattern: str
    flags: str = ""
    place: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Formula:
    """`and` or `or` of the parts, or `not` of one."""

    operator: str
    parts: tuple["Constraint", ...]


Constraint = Test | Formula
Layout = tuple[Constraint, ...]
ANY = Formula("and", ())


def is_cql(query: str) -> bool:
    """Whether a query is in the bracket syntax, rather than a plain word or phrase."""
    return bool(_CQL.match(query))


def parse(query: str) -> list[Layout]:
    """Every layout of a query."""
    return _Parser(query).query()


def tests_in(condition: Constraint) -> list[Test]:
    return [condition] if isinstance(condition, Test) else [test for part in condition.parts for test in tests_in(part)]


def joined(firsts: list[Layout], seconds: list[Layout]) -> list[Layout]:
    """Each of some layouts followed by each of some others."""
    return _limited([first + second for first in firsts for second in seconds])


def pointing(query: str, place: int) -> str:
    """Two lines that show a place in the query."""
    start = max(0, place - 60)
    shown = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", query[start : place + 40])
    return f"\n  {shown}\n  {' ' * (place - start)}^"


def _limited(layouts: list[Layout]) -> list[Layout]:
    if max(map(len, layouts)) > MAX_SPAN:
        raise CollocError(f"A hit may be at most {MAX_SPAN} tokens long. Shorten the query, or lower its repeats.")
    if len(layouts := list(dict.fromkeys(layouts))) > MAX_LAYOUTS:
        raise CollocError(f"The query can match in more than {MAX_LAYOUTS} ways. Shorten it, or narrow its repeats.")
    return layouts


class _Parser:
    """Recursive descent, with one method a rule."""

    def __init__(self, text: str) -> None:
        self.text, self.place, self.depth = text, 0, 0

    def query(self) -> list[Layout]:
        layouts = self.alternatives()
        self.take(r"within\s+(s\b|<s\s*/>)")  # Hits always lie within a sentence.
        self.take(";")
        if self.sees("."):
            self.fail_on_token()
        if not any(layouts):
            self.fail("it matches no token at all", 0)
        return [layout for layout in layouts if layout]

    def alternatives(self) -> list[Layout]:
        layouts = self.sequence()
        while self.take(r"\|"):
            layouts = _limited(layouts + self.sequence())
        return layouts

    def sequence(self) -> list[Layout]:
        layouts = self.repeated()
        while self.sees(r"""[\[("'“„]"""):
            layouts = joined(layouts, self.repeated())
        return layouts

    def repeated(self) -> list[Layout]:
        once = self.element()
        least, most = self.quantifier()
        runs: list[list[Layout]] = [[()]]
        for _ in range(most):
            runs.append(joined(runs[-1], once))
        return _limited([layout for run in runs[least:] for layout in run])

    def quantifier(self) -> tuple[int, int]:
        if self.sees(r"[*+]|\{\s*\d+\s*,\s*\}"):
            self.fail("a repeat needs an upper limit. Write it as {0,5} or {1,5}")
        if self.take(r"\?"):
            return 0, 1
        if not self.sees(r"\{"):
            return 1, 1
        start = self.place
        found = self.take(r"\{\s*(?:([0-9]*)\s*,\s*)?([0-9]+)\s*\}")
        if not found:
            self.fail("expected a repeat such as {2} or {0,3}")
        least, most = int(found[2] if found[1] is None else found[1] or 0), int(found[2])
        if not least <= most <= MAX_SPAN:
            self.fail(f"a repeat goes from the smaller number to the larger, which is at most {MAX_SPAN}", start)
        return least, most

    def element(self) -> list[Layout]:
        if self.take(r"\["):
            if self.take(r"\]"):
                return [(ANY,)]
            condition = self.formula("or")
            self.expect(r"\]", "], & or |")
            return [(condition,)]
        if self.take(r"\("):
            self.nest(1)
            layouts = self.alternatives()
            self.expect(r"\)", ")")
            self.nest(-1)
            return layouts
        if not self.sees("""["'“„]"""):
            self.fail_on_token()
        return [(self.value("form"),)]

    def formula(self, operator: str) -> Constraint:
        parts: list[Constraint] = []
        while not parts or self.take(r"\|" if operator == "or" else "&"):
            parts.append(self.formula("and") if operator == "or" else self.factor())
        return parts[0] if len(parts) == 1 else Formula(operator, tuple(parts))

    def factor(self) -> Constraint:
        if opening := self.take(r"[!(]"):
            self.nest(1)
            inner = Formula("not", (self.factor(),)) if opening[0] == "!" else self.formula("or")
            if opening[0] == "(":
                self.expect(r"\)", "), & or |")
            self.nest(-1)
            return inner
        name = self.expect(r"\w+", "an attribute, such as lemma")
        if name[0].lower() not in ATTRIBUTES:
            self.fail(f"there is no attribute {name[0]!r}. Choose from: {', '.join(ATTRIBUTES)}", name.start())
        operator = self.expect("!?==?", "= or !=")[0]
        test = self.value(ATTRIBUTES[name[0].lower()], "l" * operator.endswith("=="))
        return Formula("not", (test,)) if operator.startswith("!") else test

    def value(self, attribute: str, flags: str = "") -> Test:
        advice = in_shell("(in a shell, put the whole query in '...')")
        opening = self.expect("""["'“„]""", f"a value in quotes{advice}")
        closing = _QUOTES[opening[0]]
        if not (found := re.compile(rf"((?:\\.|[^\\{closing}])*){closing}", re.DOTALL).match(self.text, self.place)):
            self.fail("this quotation mark is never closed", opening.start())
        self.place = found.end()
        if self.take("%"):
            flags += self.expect(r"[cdl]+\b", "the flags c (any case), d (any accents) or l (literal)")[0]
        pattern = re.sub(rf"\\([\\{closing}])", r"\1", found[1]) if "l" in flags else found[1]
        return Test(attribute, pattern, flags, found.start())

    def nest(self, change: int) -> None:
        self.depth += change
        if self.depth > MAX_DEPTH:
            self.fail(f"parentheses and ! may be at most {MAX_DEPTH} deep")

    def sees(self, pattern: str) -> re.Match[str] | None:
        while self.text[self.place : self.place + 1].isspace():
            self.place += 1
        return re.compile(pattern).match(self.text, self.place)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.sees(pattern):
            self.place = found.end()
        return found

    def expect(self, pattern: str, wanted: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {wanted}")

    def fail_on_token(self) -> NoReturn:
        self.fail('expected a token, such as [lemma="make"], "made" or []')

    def fail(self, cause: str, place: int | None = None) -> NoReturn:
        place = self.place if place is None else place
        raise CollocError(f"Query, character {place + 1}: {cause}.{pointing(self.text, place)}")
