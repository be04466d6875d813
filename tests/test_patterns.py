"""Unicode classes in DuckDB's regular expressions, against Python's."""

import re

import duckdb
import pytest

from colloc_duck.patterns import boundary_fault, unicode_classes

TEXTS = ["a", "é", "Ж", "قرار", "問題", "٣", "7", "_", "-", "«", "€", " ", "\u00a0", "a b", "\\w", "]", "w", "a-é"]
PATTERNS = r"\w+ \W \d \D \s \S+ [\w-]+ [^\w] [^\W\d_]+ [\s\d] [^\S] \\w [\\w] []\d] [^]\w] \[?\w\]?"


def matching(pattern, texts=TEXTS):
    query = "select text from unnest($texts) as given (text) where regexp_full_match(text, $pattern)"
    return [text for (text,) in duckdb.execute(query, {"texts": texts, "pattern": unicode_classes(pattern)}).fetchall()]


@pytest.mark.parametrize("pattern", PATTERNS.split())
def test_classes_match_as_pythons_do(pattern):
    assert matching(pattern) == matching(unicode_classes(pattern)) == [t for t in TEXTS if re.fullmatch(pattern, t)]


def test_named_classes_marks_and_quoted_text():
    assert matching("[[:upper:][:digit:]]") == ["Ж", "٣", "7"]
    assert matching(r"\Q\w\E") == ["\\w"]
    assert len(matching(r"\w+", ["كَتَبَ", "हिन्दी", "می\u200cشود"])) == 3


def test_a_word_boundary_is_refused_beside_other_scripts():
    assert all(map(boundary_fault, [r"\bгод\b", r"café\b", r"\b\w+", r"\p{Greek}\B"]))
    assert not any(map(boundary_fault, [r"\bcat\b", r"\b\d+", r"\\bгод", r"\Q\b\Eé", r"(^|\W)год"]))
