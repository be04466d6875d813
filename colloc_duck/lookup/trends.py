"""Change from one period or group to another: in a word's collocates, or in all collocations and words."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.corpus.counting import Selection, count_pairs
from colloc_duck.corpus.filtering import count_around, has_windows
from colloc_duck.corpus.metadata import checked_pattern, describe, describe_briefly, find_field
from colloc_duck.errors import CollocError, counted
from colloc_duck.lookup.behind import keep_hits, key_around, pair_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.keywords import modifying_relations
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.wordings import wordings
from colloc_duck.lookup.wordlist import Unit, find_tags, find_unit, item_hits
from colloc_duck.lookup.words import find_headword
from colloc_duck.output.result import Result
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

STRETCHES, LEVEL, MOST_PARTS = 50, 0.05, 1000
_NAMED_BINS: dict[str, float | str] = {"day": "day", "month": "month", "year": 1, "decade": 10, "century": 100}
_CONTENT = ["NOUN", "VERB", "ADJ", "ADV", "_"]
WORD_KEY = ["value", "relation", "role", "word", "pos", "collocate", "collocate_pos"]
Row = dict[str, Any]


@dataclass(frozen=True)
class By:
    """What to divide by: a field, the `pattern` that picks a piece of its values, and the `bin` that joins those."""

    field: str
    pattern: str | None
    bin: float | str | None


@dataclass(frozen=True)
class Division:
    """A corpus cut by a `field` into `parts`, each with a `value`, a `time` and `tokens`. `key` is what is not cut."""

    field: str
    key: str
    parts: list[Row]
    notices: list[str]


@dataclass(frozen=True)
class Course:
    """What a plot shows: `rows` of a `word`'s collocates with their `score` in each part, or else rows with `rates`."""

    division: Division
    rows: list[Row]
    word: str | None = None
    measure: str = ""


class Trends(Grouped):
    """The rows of `trends`. report/trend_figures.py draws their `course`."""

    course: Course


def find_bin(given: object) -> float | str | None:
    """A width, or the name of a part of a date."""
    if given is None or (text := str(given).strip().lower().removesuffix("s")) in _NAMED_BINS:
        return None if given is None else _NAMED_BINS[text]
    with suppress(ValueError):
        if 1e-6 <= float(text) < math.inf:
            return float(text)
    raise CollocError(f"{option('bin')} is {given!r}, but must be a width above 0, or one of {', '.join(_NAMED_BINS)}.")


def collocate_trends(session: Session, scope: Scope, word: str, pos: str | None, by: By) -> Trends:
    """A word's best collocates in each part, scored on that part's own marginals."""
    corpus, ranking = scope.corpus, scope.rankings[0]
    if ranking.is_model and not ranking.is_built_in:
        raise CollocError(f"{ranking.name} is a trained model, which weighs whole corpora. Name a measure instead.")
    division = _divide(session, corpus, by, None)
    headword = find_headword(session, corpus, word, pos)
    terms = [term.code for term in headword.terms]
    count_around(session, corpus, terms, "trend_places", division.key)
    _count_windows(session, corpus, terms)
    named = {term.code: {"word": term.lemma, "pos": term.pos} for term in headword.terms}
    rows = [
        row
        | named[row["term"]]
        | {"collocate": row["partner"], "collocate_pos": row["partner_pos"], ranking.name: row["score"]}
        | {"frequency": row["frequency"], "heading": row["heading"].replace("{word}", named[row["term"]]["word"])}
        for row in session.table("trends/collocates.sql", terms=terms, **scope.values).to_pylist()
    ]
    numbers = list(dict.fromkeys(["frequency", "per_million", "documents", ranking.name]))
    columns = ["value", "tokens", "word", "pos", "relation", "role", "heading", "collocate", "collocate_pos", *numbers]
    table = Result.of([row for row in rows if row["rank"]], columns).arrow()
    notices = headword.notices + division.notices
    if not rows:
        notices.append(
            f"No collocate of {word!r} is frequent enough in any part; see {option('min_freq')} and {option('bin')}."
        )
    result = Trends(table, "{value} ({tokens:,} tokens)", ["collocate", "heading", *numbers], notices)
    result.course = Course(division, rows, headword.terms[0].lemma, ranking.name)
    return result


def changes(session: Session, scope: Scope, pos: str | None, by: By) -> Trends:
    """The collocations and the words that rise and fall most, the significant ones first."""
    corpus = scope.corpus
    division = _divide(session, corpus, by, STRETCHES)
    if windows := has_windows(session, corpus):
        count_around(session, corpus, [], "trend_places", division.key)
        _count_windows(session, corpus, None)
    tags, unit = _choose_items(session, scope, pos)
    session.run("trends/items.sql", key=division.key, tags=tags, unit=unit, has_windows=windows, **scope.values)
    table = session.table("trends/changes.sql", count=len(division.parts), level=LEVEL, top=scope.top)
    pairs = table.slice(0, table["kind"].to_pylist().count("collocation"))
    worded = wordings(session, corpus, pairs).to_pylist() if len(pairs) else []
    table = table.append_column("wording", array_of(worded + table["base"].to_pylist()[len(pairs) :], pa.string()))
    rows = table.to_pylist()
    columns = ["kind", "direction", *KEY, "wording", "frequency", "slope", "p"]
    shown = ["wording", "relation", "frequency", "slope", "p"]
    result = Trends(
        table.select(columns), "{direction} {kind}s", shown, division.notices + _verdict(scope, division, rows)
    )
    result.course = Course(division, rows)
    return result


def trend_lines(
    session: Session, scope: Scope, word: str | None, pos: str | None, by: By, lines: WantedLines
) -> Result:
    """The lines of a word's collocate in one part, or of what rises or falls in all parts."""
    corpus = scope.corpus
    key = _divide(session, corpus, by, None if word else STRETCHES).key
    if word:
        value, relation, role, *ends = lines.cells(*WORD_KEY).values()
        pair_hits(session, corpus, [key_around(relation, role, ends[:2], ends[2:])])
    else:
        value, row, (tags, unit) = None, lines.cells(*KEY), _choose_items(session, scope, pos)
        if row["relation"]:
            pair_hits(session, corpus, session.table("trends/members.sql", corpus=corpus, row=row).to_pylist())
        else:
            item_hits(session, corpus, unit, tags, row["base"], row["base_pos"])
    parts = f"select {key} from trend_places where coalesce(value = $value, true)"
    keep_hits(session, f"select sentence from {corpus}.sentences where {key} in ({parts})", value=value)
    return lines.of(session, corpus)


def _choose_items(session: Session, scope: Scope, pos: str | None) -> tuple[list[str], Unit]:
    """Fill `trend_pairs`, and say which words are tested."""
    session.run("trends/pairs.sql", modifiers=modifying_relations(session, scope.corpus), **scope.values)
    tags = find_tags(session, [scope.corpus], [pos]) if pos else _CONTENT + ["PROPN"] * scope.names
    return tags, find_unit(session, [scope.corpus], "lemma", False)


def _verdict(scope: Scope, division: Division, rows: list[Row]) -> list[str]:
    if not rows:
        return [f"Nothing that occurs {scope.min_freq:,} times or more rises or falls; see {option('min_freq')}."]
    return [
        f"Of {counted(rows[0]['tested'], 'item')} seen {scope.min_freq:,} times or more, "
        f"{rows[0]['significant'] or 0:,} change significantly (corrected p < {LEVEL}) over "
        f"{len(division.parts)} stretches of text. Any other row may be chance.",
        f"A slope is the change in frequency per million tokens when {division.field} grows by 1.",
    ]


def _divide(session: Session, corpus: Corpus, by: By, stretches: int | None) -> Division:
    """Fill `trend_places` and `trend_parts`."""
    corpus.require_tokens("trends")
    field, key = find_field(session, corpus, by.field), "sentence"
    if has_windows(session, corpus):
        describe(session, corpus, [field])
    else:
        _, key = describe_briefly(session, corpus, [field])
    pattern = by.pattern and checked_pattern(session, by.pattern, option("pattern"))
    session.run("trends/places.sql", corpus=corpus, key=key, bin=by.bin, pattern=pattern, stretches=stretches)
    parts = session.table("trends/parts.sql").to_pylist()
    kind = (
        "date such as 2010-05-01" if isinstance(by.bin, str) else "number or date" if by.bin or stretches else "value"
    )
    if stretches and len({part["time"] for part in parts}) < 2:
        raise CollocError(
            f"{field} has fewer than two periods, each with a {kind}, so nothing can rise or fall. Name a word to "
            f"see its collocates by group, or set one against the rest: {command('keywords', where='FIELD=VALUE')}"
        )
    if not parts:
        raise CollocError(f"No text has a {kind} in {field}. See its values with: {command('metadata', field)}")
    if len(parts) > MOST_PARTS:
        raise CollocError(f"{field} has {len(parts):,} values, and the limit is {MOST_PARTS:,}. See {option('bin')}.")
    rest = corpus.tokens - sum(part["tokens"] for part in parts)
    return Division(field, key, parts, [f"Left out {counted(rest, 'token')} with no {kind} in {field}."] * bool(rest))


def _count_windows(session: Session, corpus: Corpus, terms: Sequence[int] | None) -> None:
    """Add the pairs of window relations to `pairs_by_part`. They have no stored occurrences to count."""
    query = "select part, min(sentence), max(sentence) from trend_places group by part"
    for part, first, last in session.rows(query) if has_windows(session, corpus) else ():
        selection = Selection(first, last, f"(select sentence from trend_places where part = {part})")
        count_pairs(session, corpus, "memory.main.part_pairs", selection)
        session.run("trends/add_windows.sql", corpus=corpus, part=part, terms=terms)
