"""Views of one word or one pair."""

from itertools import groupby

from flask import Blueprint, g, jsonify, redirect
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import ask, show_fields, value_of
from colloc_duck.dashboard.graph import WIDTH, lay_out
from colloc_duck.dashboard.request import corpus, download, link, page, rankings, text, wants_csv, warehouse
from colloc_duck.lookup.words import completions

views = Blueprint("words", __name__)

# Wordings are read from the text. In a larger corpus the sketch comes first, and the page then asks for them.
INLINE_WORDING_TOKENS = 2_000_000
GRAPH_TOP = 5  # Eight lists must fit around the word.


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
    found = ask("word_sketch", wording=wants_csv() or bool(text("wording")) or corpus().tokens <= INLINE_WORDING_TOKENS)
    if wants_csv():
        return download(found.result(), "sketch", text("word"))
    return page("sketch.html", sketch=found, word=found.entries[0].term.lemma, rankings=rankings())


@views.get("/graph")
def graph() -> ResponseReturnValue:
    found = ask("word_sketch", {"top": GRAPH_TOP}, wording=False, relation=None, merge=False)
    entry = found.entries[0]
    values = {"graph": lay_out(entry), "width": WIDTH, "rankings": rankings()}
    return page("graph.html", sketch=found, entry=entry, word=entry.term.lemma, **values)


@views.get("/examples")
def examples() -> ResponseReturnValue:
    # No word has a tab in it, so the page can cut the examples there.
    found = ask("examples") if wants_csv() else ask("examples", mark="\t")
    if wants_csv():
        return download(found, "examples", text("base"), text("collocate"))
    pairs = [list(rows) for _, rows in groupby(found.rows(), lambda row: [*row.values()][:5])]
    return page("examples.html", pairs=pairs, top=value_of(g.fields["top"]))


@views.get("/diff")
def diff() -> ResponseReturnValue:
    if not (text("other") or text("against")):
        show_fields("word_diff")
        return page("diff.html", word=text("word"), rankings=rankings())
    found = ask("word_diff")
    if wants_csv():
        return download(found.result(), "diff", *found.labels)
    lists = [list(rows) for _, rows in groupby(found.rows, lambda row: (row["relation"], row["role"]))]
    return page("diff.html", diff=found, lists=lists, word=found.sides[0].term.lemma, rankings=rankings())


@views.get("/similar")
def similar() -> ResponseReturnValue:
    found = ask("similar")
    if wants_csv():
        return download(found, "similar", text("word"))
    return page("similar.html", rows=found.rows(), word=text("word"))
