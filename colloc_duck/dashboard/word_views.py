"""Views of one word or one pair."""

from itertools import groupby
from typing import Any

from flask import Blueprint, jsonify, redirect
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.graph import WIDTH, lay_out
from colloc_duck.dashboard.request import (
    corpus,
    download,
    link,
    page,
    rankings,
    text,
    verdict_options,
    wants_csv,
    warehouse,
    whole,
)
from colloc_duck.lookup.sketch import Sketch
from colloc_duck.lookup.words import completions
from colloc_duck.warehouse.rankings import DEFAULT_RANKING

views = Blueprint("words", __name__)

# Wordings are read from the text. In a larger corpus the sketch comes first, and the page then asks for them.
INLINE_WORDING_TOKENS = 2_000_000
_MOST_ROWS = 1000


def _sketch(top: int, wording: bool) -> Sketch:
    return warehouse().word_sketch(
        text("word"),
        corpus().name,
        pos=text("pos") or None,
        relation=text("relation") or None,
        measure=text("measure", DEFAULT_RANKING),
        top=whole("top", top, _MOST_ROWS, 1),
        min_freq=whole("min_freq", 2),
        min_docs=whole("min_docs", 1),
        merge=bool(text("merge")),
        wording=wording,
        **verdict_options(),
    )


@views.before_request
def _ask_for_a_word() -> ResponseReturnValue | None:
    corpus()
    return None if text("word") or text("base") else redirect(link("/"))


@views.get("/complete")
def complete() -> ResponseReturnValue:
    with warehouse().reading() as session:
        found = completions(session, corpus(), text("word"))
    return jsonify([{"word": lemma, "pos": pos} for lemma, pos, _ in found])


@views.get("/sketch")
def sketch() -> ResponseReturnValue:
    found = _sketch(10, wants_csv() or bool(text("wording")) or corpus().tokens <= INLINE_WORDING_TOKENS)
    if wants_csv():
        return download(found.result(), "sketch", text("word"))
    return page("sketch.html", sketch=found, word=found.entries[0].term.lemma, rankings=rankings())


@views.get("/graph")
def graph() -> ResponseReturnValue:
    found = _sketch(5, wording=False)
    entry = found.entries[0]
    values = {"graph": lay_out(entry), "width": WIDTH, "rankings": rankings()}
    return page("graph.html", sketch=found, entry=entry, word=entry.term.lemma, **values)


@views.get("/examples")
def examples() -> ResponseReturnValue:
    names: dict[str, Any] = {name: text(name) or None for name in ("relation", "base_pos", "collocate_pos")}
    base, collocate, top = text("base"), text("collocate"), whole("top", 10, _MOST_ROWS, 1)
    # No word has a tab in it, so the page can cut the examples there.
    found = warehouse().examples(base, collocate, corpus().name, top=top, mark="**" if wants_csv() else "\t", **names)
    if wants_csv():
        return download(found, "examples", base, collocate)
    pairs = [list(rows) for _, rows in groupby(found.rows(), lambda row: [*row.values()][:5])]
    return page("examples.html", pairs=pairs, top=top)


@views.get("/diff")
def diff() -> ResponseReturnValue:
    if not (text("other") or text("against")):
        return page("diff.html", word=text("word"), rankings=rankings())
    found = warehouse().word_diff(
        text("word"),
        text("other") or None,
        corpus().name,
        against=text("against") or None,
        pos=text("pos") or None,
        measure=text("measure", DEFAULT_RANKING),
        top=whole("top", 8, _MOST_ROWS, 1),
        min_freq=whole("min_freq", 2),
    )
    if wants_csv():
        return download(found.result(), "diff", *found.labels)
    lists = [list(rows) for _, rows in groupby(found.rows, lambda row: (row["relation"], row["role"]))]
    return page("diff.html", diff=found, lists=lists, word=found.sides[0].term.lemma, rankings=rankings())


@views.get("/similar")
def similar() -> ResponseReturnValue:
    options = {"top": whole("top", 30, _MOST_ROWS, 1), "min_freq": whole("min_freq", 1)}
    found = warehouse().similar(text("word"), corpus().name, pos=text("pos") or None, **options)
    if wants_csv():
        return download(found, "similar", text("word"))
    return page("similar.html", rows=found.rows(), word=text("word"))
