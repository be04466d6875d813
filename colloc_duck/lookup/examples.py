"""Good dictionary examples, for one pair or for many."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.errors import CollocError
from colloc_duck.lookup.behind import every_occurrence, gather, gathered_hits, key_around, keyed_pairs
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.expressions import PHRASAL, pairs_joining
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.sampling import sample_occurrences
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.unit_phrases import find_expression, units_joining
from colloc_duck.lookup.units import Row, UnitSet
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import relation_names
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY

EXAMPLE_SAMPLE = 100
Typed = Sequence[tuple[str, str | None]]


def best_examples(session: Session, corpus: Corpus, pairs: Any, top: int) -> pa.Table:
    """Up to `top` examples of each pair, best first.

    The columns are `pair` (the row of `pairs`, from 0), `rank` (from 1), `segments`, `quality`, `source`, `doc_id`,
    `sent_id` and `sentence`. `segments` join up to the sentence, and every second one is a word of the pair.
    """
    corpus.require_tokens("examples")
    samples = sample_occurrences(session, corpus, pairs, _sample_size(top))
    return pa.concat_tables([_best_sampled(session, corpus, top) for _ in samples])


def unit_examples(units: UnitSet, top: int) -> pa.Table:
    """The same for units of three words or more."""
    units.sample(_sample_size(top))
    return _best_sampled(units.session, units.corpus, top)


def _sample_size(top: int) -> int:
    return max(EXAMPLE_SAMPLE, 5 * top)


def _best_sampled(session: Session, corpus: Corpus, top: int) -> pa.Table:
    for step in ("sampled_tokens", "sampled_words", "chosen_examples"):
        session.run(f"lookup/{step}.sql", corpus=corpus, top=top)
    return session.table("lookup/examples.sql", corpus=corpus)


def find_keys(session: Session, scope: Scope, typed: Typed, exact: bool) -> tuple[list[Row], pa.Table | UnitSet]:
    """The pairs that a phrase or two words stand for, as rows and as a table, or else the longer units.

    If `exact`, the words are the base and the collocate just as a list gives them. A phrasal verb has no relation.
    """
    if not exact:
        if units := units_joining(session, scope, typed):
            return units
        return (pairs := pairs_joining(session, scope, typed)).to_pylist(), pairs
    corpus, words, tags = scope.corpus, [word for word, _ in typed], [pos for _, pos in typed if pos]
    if scope.relations is None:
        lemmas = [gap.join(order) for order in (words, words[::-1]) for gap in (" ", "", "-")]
        pairs = session.table("lookup/examples_phrasal.sql", corpus=corpus, lemmas=lemmas, relation=PHRASAL)
    elif len(tags) == 1 and len(words) == 2 and (units := _exact_units(session, scope, typed)):
        return units
    else:
        names = relation_names(session, corpus, scope.relations) if len(tags) == 2 else []
        pairs = keyed_pairs(session, corpus, [key_around(name, "base", *typed) for name in names])
    if not len(pairs):
        cure = f" Give both tags and {option('relation')}, or go without {option('exact', True)}."
        raise CollocError(
            f"Corpus {corpus.name!r} has no pair {' + '.join(words)} with just those tags and that relation."
            + cure * (len(tags) < 2 or scope.relations is None)
        )
    return pairs.to_pylist(), pairs


def _exact_units(session: Session, scope: Scope, typed: Typed) -> tuple[list[Row], UnitSet] | None:
    """The word that has no tag is a phrase, which grows by the other."""
    (phrase, _), partner = sorted(typed, key=lambda each: bool(each[1]))
    if not (found := find_expression(session, scope.corpus, phrase)):
        return None
    query = "select term from {{ corpus }}.terms where lemma = $lemma and pos = $pos"
    terms = [term for (term,) in session.rows(query, corpus=scope.corpus, lemma=partner[0], pos=partner[1])]
    links, other_role = found.linked(session, scope.corpus), "base" if typed[0][1] else "collocate"
    steps = [step for step in links.steps(terms, scope.relations) if terms and step["role"] != other_role]
    return found.joined(links, steps)


def gather_occurrences(session: Session, scope: Scope, typed: Typed, exact: bool, *, once: bool = False) -> list[Row]:
    """Fill `pair_occurrences` for what some words stand for, and say which pairs or units those are."""
    keys, pairs = find_keys(session, scope, typed, exact)
    if isinstance(pairs, UnitSet):
        pairs.sample(max(key["frequency"] for key in keys))
    gather(session, [keys] if isinstance(pairs, UnitSet) else every_occurrence(session, scope.corpus, pairs), once=once)
    return keys


def pair_lines(session: Session, scope: Scope, typed: Typed, exact: bool, lines: WantedLines) -> Result:
    """A line for every occurrence."""
    gather_occurrences(session, scope, typed, exact)
    gathered_hits(session, scope.corpus)
    return lines.of(session, scope.corpus)


def examples_of(session: Session, scope: Scope, typed: Typed, exact: bool, mark: str) -> Result:
    """The best examples of each pair or longer unit that a phrase or two words stand for."""
    corpus, top = scope.corpus, scope.top or 0
    keys, pairs = find_keys(session, scope, typed, exact)
    found = unit_examples(pairs, top) if isinstance(pairs, UnitSet) else best_examples(session, corpus, pairs, top)
    rows = [keys[row["pair"]] | row | {"example": mark.join(row["segments"])} for row in found.to_pylist()]
    columns = [*KEY, "frequency", "rank", "example", "quality", "source", "doc_id", "sent_id", "sentence"]
    title = "{base} + {collocate} ({relation}, frequency {frequency:,})"
    return Grouped(Result.of(rows, columns).arrow(), title, ["example", "source", "sent_id"])


def with_examples(session: Session, corpus: Corpus, pairs: pa.Table, top: int, mark: str) -> pa.Table:
    """The pairs with further columns: `example_1` and `source_1`, `example_2` and `source_2`, and so on."""
    found = best_examples(session, corpus, pairs, top).select(["pair", "rank", "segments", "source", "sent_id"])
    names = [f"{name}_{rank}" for rank in range(1, top + 1) for name in ("example", "source")]
    cells: dict[str, list[str | None]] = {name: [None] * len(pairs) for name in names}
    for pair, rank, segments, *place in zip(*found.to_pydict().values(), strict=True):
        cells[f"example_{rank}"][pair] = mark.join(segments)
        cells[f"source_{rank}"][pair] = " ".join(filter(None, place))
    for name, values in cells.items():
        pairs = pairs.append_column(name, array_of(values, pa.string()))
    return pairs
