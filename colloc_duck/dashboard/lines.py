"""From a row of a table to the lines that it counts."""

import re
from collections.abc import Mapping
from typing import Any

from flask import g

from colloc_duck.dashboard.forms import value_of
from colloc_duck.dashboard.request import corpus, link, text
from colloc_duck.lookup.cql import is_surely_cql, with_slot
from colloc_duck.lookup.cql_hits import TARGET
from colloc_duck.lookup.words import is_arabic
from colloc_duck.report.pages import as_query
from colloc_duck.warehouse.templates import KEY


def lines_of(row: Mapping[str, Any]) -> str | None:
    """The URL of a pair's examples, or of the concordance of a row's words."""
    if not (corpus().has_tokens and row.get("frequency")):
        return None
    if "relation" in row:
        return link("/examples", **{name: row.get(name) for name in KEY})
    query = _query(row, value_of(g.fields["by"]))
    return link("/concordance", query=query) if query else None


def _query(row: Mapping[str, Any], by: str) -> str | None:
    if "term" in row:
        return as_query(row["term"])  # It is given as it is written, whatever it was counted by.
    if "match" in row:
        return _of_match(row["match"], by)
    if "lemma" in row:
        return lemma_query(row["lemma"], row["pos"])
    words = row["ngram"].split() if "ngram" in row else [row["form"]]
    if is_arabic(" ".join(words)):
        return " ".join(words)  # Only a plain query ignores the spelling, as the list does.
    return " ".join('[upos!="PUNCT"]' if word == "*" and "fillers" in row else _token(by, word) for word in words)


def lemma_query(lemma: str, pos: str) -> str:
    """The query for a lemma as one part of speech."""
    return as_query(lemma) if is_arabic(lemma) else _token("lemma", lemma, f' & upos="{re.escape(pos)}"')


def _of_match(match: str, by: str) -> str | None:
    """The page's query, with the match in the place of what was counted."""
    query, slot = text("query"), value_of(g.fields["slot"])
    tokens = " ".join(_token(by, word) for word in match.split())
    if is_surely_cql(query):
        return with_slot(query, str(slot or TARGET), tokens)
    if not slot:
        return tokens
    words = query.split()
    return " ".join([*words[: slot - 1], match, *words[slot:]]) if by in ("form", "lemma") else None


def _token(attribute: str, value: str, more: str = "") -> str:
    literal = re.sub(r'(["\\])', r"\\\1", value)
    return f'[{attribute}=="{literal}"%c{more}]'
