"""The outcomes of a query's tests, which SQL makes once on each distinct word and link rather than on each token."""

from functools import reduce

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import numbers_of, table_of
from colloc_duck.lookup.cql import Constraint, Formula, Test, tests_in
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

_OF_LINKS = ("deprel", "first", "glued")


def reads_links(condition: Constraint) -> bool:
    return any(test.attribute in _OF_LINKS for test in tests_in(condition))


class Outcomes:
    """Which words and links meet some conditions. `plain` ones are tested on `query_spellings`."""

    def __init__(self, session: Session, corpus: Corpus, conditions: list[Constraint], plain: bool) -> None:
        tests = list(dict.fromkeys(test for each in conditions for test in tests_in(each)))
        of_words = [test for test in tests if test.attribute not in _OF_LINKS]
        of_links = [test for test in tests if test.attribute in _OF_LINKS]
        columns = {
            test: session.value("lookup/query_pos.sql", corpus=corpus, test=test) if test.attribute == "pos" else None
            for test in of_words
        }
        self._words = _Tested(session.table("lookup/query_tests.sql", corpus=corpus, columns=columns, plain=plain))
        self._passes = dict(zip(of_words, self._words.outcomes, strict=True))
        frequencies = numbers_of(self._words.table["frequency"])
        self._frequencies = np.append(frequencies, corpus.tokens - frequencies.sum())
        if of_links:
            self._links = _Tested(session.table("lookup/query_links.sql", corpus=corpus, tests=of_links))
            self._passes |= zip(of_links, self._links.outcomes, strict=True)
        self._possible: dict[Constraint, np.ndarray] = {}

    def most(self, *conditions: Constraint) -> int:
        """How many tokens may meet any of the conditions. That is exact unless they read links."""
        return int(self._frequencies[self._may(Formula("or", conditions))].sum())

    def words(self, conditions: list[Constraint]) -> tuple[pa.Table, bool]:
        """The words that may meet any of the conditions or, with True, those that cannot."""
        may = self._may(Formula("or", tuple(conditions)))
        return table_of(word=self._words.codes[may[:-1] != may[-1]]), bool(may[-1])

    def meets(self, tokens: dict[str, np.ndarray], rows: np.ndarray, condition: Constraint) -> np.ndarray:
        """Which of some rows of the tokens meet a condition or, without their links, may meet it."""
        if "link" not in tokens or not reads_links(condition):
            if condition not in self._possible:
                self._possible[condition] = self._may(condition)
            return self._possible[condition][self._words.rows(tokens["word"][rows])]
        if isinstance(condition, Test):
            return self._passes[condition][self._links.rows(tokens["link"][rows])]
        parts = [self.meets(tokens, rows, part) for part in condition.parts]
        if condition.operator == "not":
            return ~parts[0]
        return reduce(np.logical_and if condition.operator == "and" else np.logical_or, parts)

    def _may(self, condition: Constraint, outcome: bool = True) -> np.ndarray:
        """For each word, whether the condition has this outcome with some link."""
        if isinstance(condition, Test):
            passes = self._passes[condition] == outcome
            return np.full(len(self._frequencies), passes.any()) if reads_links(condition) else passes
        if condition.operator == "not":
            return self._may(condition.parts[0], not outcome)
        every = (condition.operator == "and") == outcome
        parts = (self._may(part, outcome) for part in condition.parts)
        return reduce(np.logical_and if every else np.logical_or, parts, np.full(len(self._frequencies), every))


class _Tested:
    """The codes that pass any test, and each test's outcomes: one for each of them, and a last for all other codes."""

    def __init__(self, table: pa.Table) -> None:
        self.table, self.codes = table, numbers_of(table["code"])
        names = [name for name in table.column_names if name.startswith("test_")]
        self.outcomes = [np.append(numbers_of(table[name]) != 0, False) for name in names]
        self._rows = np.full(self.codes.max(initial=0) + 2, len(self.codes), np.int32)
        self._rows[self.codes] = np.arange(len(self.codes))

    def rows(self, codes: np.ndarray) -> np.ndarray:
        return self._rows.take(codes, mode="clip")
