"""Views of one word or one pair."""

from itertools import groupby
from typing import Any

from flask import Blueprint, g, jsonify, redirect
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import arrange, ask, page, show_fields, typed_word, value_of
from colloc_duck.dashboard.graph import lay_out
from colloc_duck.dashboard.request import corpus, download, link, text, wants_csv, warehouse
from colloc_duck.lookup.behind import key_around
from colloc_duck.lookup.scope import names_left_out
from colloc_duck.lookup.words import Headword, completions, find_headword
from colloc_duck.report.pages import menu

views = Blueprint("words", __name__)

# Wordings are read from the text. In a larger corpus the sketch comes first, and the page then asks for them.
INLINE_WORDING_TOKENS = 2_000_000
GRAPH_TOP = 5  # Eight lists must fit around the word.


@views.before_request
def _ask_for_a_word() -> ResponseReturnValue | None:
    corpus()
    arrange(kept=["word", "lemma"], rare=["relation"])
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
    return _word_page("sketch.html", found.headword, found.notes, sketch=found, judged=found.scope.verdicts.exist)


@views.get("/graph")
def graph() -> ResponseReturnValue:
    found = ask("word_sketch", {"top": GRAPH_TOP}, wording=False, relation=None, merge=False, meanings=False)
    entry = found.entries[0]
    notes = found.notes + found.scope.left_out(entry.hidden) + names_left_out(entry.names)
    values = {"graphs": [lay_out(entry, sides) for sides in (2, 1)], "sketch": found, "entry": entry}
    return _word_page("graph.html", found.headword, notes, judged=found.scope.verdicts.exist, **values)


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
    others = [each.name for each in g.corpora if each != corpus() or text("where")]
    arrange(against=menu(others, "this one"), rare=[] if others else ["against"])
    if not (text("other") or text("against")):
        show_fields("word_diff")
        return page("diff.html", word=text("word"))
    found = ask("word_diff")
    if wants_csv():
        return download(found.result(), "diff", *found.labels)
    lists = [list(rows) for _, rows in groupby(found.rows, lambda row: (row["relation"], row["role"]))]
    first = found.sides[0]
    notes = [each for each in found.notices if each not in first.headword.notices]
    return _word_page(
        "diff.html", first.headword, notes, diff=found, lists=lists, word=first.term.lemma, key_around=key_around
    )


@views.get("/similar")
def similar() -> ResponseReturnValue:
    found = ask("similar")
    if wants_csv():
        return download(found, "similar", text("word"))
    with warehouse().reading() as session:
        headword = find_headword(session, corpus(), typed_word(), text("pos"))
    notes = [each for each in found.notices if each not in headword.notices]
    return _word_page("similar.html", headword, notes, rows=found.rows())


def _word_page(template: str, headword: Headword, notes: list[str], **values: Any) -> str:
    """A view under its headword, with links to the word's other readings."""
    tags = dict.fromkeys(term.pos for term in headword.terms + headword.unshown if " " not in term.pos)
    arrange(pos=menu(tags, "all" if template == "sketch.html" else "commonest"))
    values = {"word": headword.terms[0].lemma} | values
    return page(template, headword=headword, notes=headword.other_tag + notes, **values)
