"""Parses the corpus query language CQL, as CQP and Sketch Engine write it."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NoReturn

from colloc_duck.errors import CollocError
from colloc_duck.patterns import unicode_classes
from colloc_duck.voice import in_shell

MAX_QUERY = 2000
MAX_REPEAT = 100
MAX_DEPTH = 20
ATTRIBUTES = {
    **{name: name for name in ("form", "lemma", "pos", "upos", "xpos", "feats", "deprel")},
    **{name: name for name in ("lc", "lemma_lc", "lempos", "lempos_lc")},
    **{"word": "form", "tag": "xpos"},
}
# Word processors turn straight quotes into curly ones.
_QUOTES = {'"': '"', "'": "'", "“": "”", "„": "“"}
_QUOTE = """["'“„]"""
_LABEL = r"(\w+)\s*:(?!:)|(@)"
_CQL = re.compile(r"""\[\s*(\]|[!(\s]*\w+\s*!?=)|</?s>|["'”\]]\s*within\s*<""")
_PERHAPS_CQL = re.compile(rf"""([(\s@]|\w+:)*(\[.|{_QUOTE}.*["'”“]|<\w)""", re.DOTALL)


@dataclass(frozen=True)
class Test:
    """An attribute and a regular expression for all of its value. The flags are c, d and l, as in CQP."""

    attribute: str
    pattern: str = ""
    flags: str = ""
    place: int = field(default=0, compare=False)

    @property
    def for_duckdb(self) -> str:
        return self.pattern if "l" in self.flags else unicode_classes(self.pattern)


@dataclass(frozen=True)
class Formula:
    """`and` or `or` of the parts, or `not` of one."""

    operator: str
    parts: tuple["Constraint", ...]


Constraint = Test | Formula
ANY = Formula("and", ())


class Boundary(Enum):
    START = "<s>"
    END = "</s>"


@dataclass(frozen=True)
class Run:
    """The parts one after another or, if `either`, any one of them."""

    parts: tuple["Pattern", ...]
    either: bool = False


@dataclass(frozen=True)
class Repeat:
    body: "Pattern"
    least: int
    most: int | None


@dataclass(frozen=True)
class Labelled:
    """A part of a query that can be counted by itself."""

    body: "Pattern"
    name: str


Pattern = Constraint | Boundary | Run | Repeat | Labelled


@dataclass(frozen=True)
class Parsed:
    """A pattern of tokens, the condition on metadata fields of its `within`, and the tests of both."""

    pattern: Pattern
    within: Constraint
    tests: list[Test]


def is_surely_cql(query: str) -> bool:
    return bool(_CQL.search(query))


def is_cql(query: str) -> bool:
    """Whether a query looks like CQL. One in quotes or brackets may still have been copied from a text."""
    return is_surely_cql(query) or bool(_PERHAPS_CQL.match(query))


def parse(query: str) -> Parsed:
    return _Parser(query).query()


def tests_in(condition: Constraint) -> list[Test]:
    return [condition] if isinstance(condition, Test) else [test for part in condition.parts for test in tests_in(part)]


def both(*conditions: Constraint) -> Constraint:
    return conditions[0] if len(conditions) == 1 else Formula("and", conditions)


def pointing(query: str, place: int) -> str:
    """Two lines that show a place in the query."""
    start = max(0, place - 60)
    shown = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", query[start : place + 40])
    return f"\n  {shown}\n  {' ' * (place - start)}^"


class _Parser:
    """Recursive descent, with one method a rule."""

    def __init__(self, text: str) -> None:
        self.text, self.place, self.depth = text, 0, 0
        self.tests: list[Test] = []
        self.structure = ""  # whose attributes are being read, if not a token's

    def query(self) -> Parsed:
        pattern, within = self.alternatives(), []
        while found := self.take(r"(!?)\s*within\b"):
            within.append(Formula("not", (self.region(),)) if found[1] else self.region())
        self.take(";")
        if self.sees("::|&|!?containing"):
            self.fail('conditions on a whole hit are not supported, except as in: within <doc genre="news"/>')
        if self.sees("."):
            self.fail_on_token()
        return Parsed(pattern, both(*within), self.tests)

    def region(self) -> Constraint:
        if self.take(r"(s|doc|text)\b|<(s|doc|text)\s*/?>"):  # Hits always lie within a sentence.
            return ANY
        self.structure = self.expect(r"<(\w+)\s", 'a structure such as <s/> or <doc genre="news"/>')[1].lower()
        parts = [self.formula("or")]
        while not self.take("/?>"):
            parts.append(self.formula("or"))
        return both(*parts)

    def alternatives(self) -> Pattern:
        parts = [self.sequence()]
        while self.take(r"\|"):
            parts.append(self.sequence())
        return Run(tuple(parts), either=True)

    def sequence(self) -> Pattern:
        """Outside parentheses, each part is a slot by its number: #1, #2 and so on."""
        parts: list[Pattern] = []
        while not parts or self.sees(rf"[\[(<]|{_QUOTE}|{_LABEL}"):
            if boundary := self.take("</?s>"):
                parts.append(Boundary(boundary[0]))
            else:
                number = 1 + sum(not isinstance(part, Boundary) for part in parts)
                parts.append(self.labelled() if self.depth else Labelled(self.labelled(), f"#{number}"))
        return Run(tuple(parts))

    def labelled(self) -> Pattern:
        label = self.take(_LABEL)
        repeated = self.repeated(self.element())
        return Labelled(repeated, label[1] or label[2]) if label else repeated

    def repeated(self, body: Pattern) -> Pattern:
        if sign := self.take("[?*+]"):
            return Repeat(body, int(sign[0] == "+"), 1 if sign[0] == "?" else None)
        if not self.sees(r"\{"):
            return body
        found = self.expect(r"\{(?=[\s,]*[0-9])\s*([0-9]*)\s*(?:,\s*([0-9]*)\s*)?\}", "a repeat such as {2} or {0,3}")
        least = int(found[1] or 0)
        most = least if found[2] is None else int(found[2]) if found[2] else None
        if not least <= (least if most is None else most) <= MAX_REPEAT:
            cause = f"a repeat goes from the smaller number to the larger, which is at most {MAX_REPEAT}"
            self.fail(cause, found.start())
        return Repeat(body, least, most)

    def element(self) -> Pattern:
        if self.take(r"\["):
            if self.take(r"\]"):
                return ANY
            condition = self.formula("or")
            self.expect(r"\]", "], & or |")
            return condition
        if self.take(r"\("):
            self.nest(1)
            pattern = self.alternatives()
            self.expect(r"\)", ")")
            self.nest(-1)
            return pattern
        if self.sees("<"):
            self.fail('only <s> and </s> can stand among tokens. Put others at the end: within <doc genre="news"/>')
        if not self.sees(_QUOTE):
            self.fail_on_token()
        return self.value("form")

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
        attribute = self.metadata_field() if self.structure else self.attribute()
        operator = self.expect("!?==?", "= or !=")[0]
        test = self.value(attribute, "l" * operator.endswith("=="))
        return Formula("not", (test,)) if operator.startswith("!") else test

    def attribute(self) -> str:
        name = self.expect(r"\w+", "an attribute, such as lemma")
        if name[0].lower() not in ATTRIBUTES:
            self.fail(f"there is no attribute {name[0]!r}. Choose from: {', '.join(ATTRIBUTES)}", name.start())
        return ATTRIBUTES[name[0].lower()]

    def metadata_field(self) -> str:
        """The name that loading a vertical file gives to a structure's attribute."""
        name = self.expect(r"[\w.:-]+", "a metadata field, or />")[0]
        if self.structure not in ("s", "doc", "text"):
            return f"{self.structure}_{name}"
        return ("sent_id" if self.structure == "s" else "doc_id") if name == "id" else name

    def value(self, attribute: str, flags: str = "") -> Test:
        advice = in_shell("""(every shell keeps those in "[lemma='make']")""")
        opening = self.expect(_QUOTE, f"a value in quotes{advice}")
        closing = _QUOTES[opening[0]]
        if not (found := re.compile(rf"((?:\\.|[^\\{closing}])*){closing}", re.DOTALL).match(self.text, self.place)):
            self.fail("this quotation mark is never closed", opening.start())
        self.place = found.end()
        if self.take("%"):
            flags += self.expect(r"[cdl]+\b", "the flags c (any case), d (any accents) or l (literal)")[0]
        pattern = re.sub(rf"\\([\\{closing}])", r"\1", found[1]) if "l" in flags else found[1]
        self.tests.append(Test(attribute, pattern, flags, found.start()))
        return self.tests[-1]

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
