"""Explains what went wrong: in the page's form, beside the field that the message is about."""

import re

from flask import Response, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, SecurityError

from colloc_duck.dashboard.forms import page
from colloc_duck.dashboard.request import changed, link, text, warehouse
from colloc_duck.errors import CollocError
from colloc_duck.lookup.words import LEMMA, UnknownWord, find_headwords, find_lemmas
from colloc_duck.report.pages import as_query


def explained(error: Exception) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        return Response("The dashboard answers only to 127.0.0.1 and localhost.\n", 400, mimetype="text/plain")
    if isinstance(error, HTTPException):
        return page("error.html", title=error.name, fault=error.description), error.code or 500
    field = _field_in(str(error))
    if field == "where":
        g.where = None  # Or no link would work.
    if not isinstance(error, UnknownWord):
        status = 400 if isinstance(error, CollocError) else 500
        return page("error.html", title="That did not work", fault=str(error), faulty=field), status
    word, is_sketch = text(field or "word").removeprefix(LEMMA), request.path in ("/sketch", "/graph")
    if field == "word" and (is_sketch if " " in word else _is_in_text(word)):
        if not g.corpus.has_tokens:
            return page("word.html", word=word, notes=[error.cause])
        return redirect(link("/concordance", query=as_query(word), unpaired=1))
    if is_sketch and g.corpus.has_tokens and as_query(word) != word and not text("lemma"):
        return redirect(link("/concordance", query=word))  # It has a wildcard, or is CQL.
    suggestions = _links_to(error.suggestions, field)
    if " " in word:
        suggestions[f"the sketch of {word}"] = link("/sketch", word=word)
    return page("error.html", title="No such word", fault=error.cause, faulty=field, suggestions=suggestions), 404


def _field_in(message: str) -> str | None:
    """The field that a message mentions first, by its label, its name or its value."""
    places = []
    for name, field in g.get("fields", {}).items():
        values = [each.strip().removeprefix(LEMMA) for each in request.args.getlist(name) if each.strip()]
        mentions = [f"“{field.option.label}”", f"{name.capitalize()},", *map(repr, values)]
        if name == "where":
            mentions += [repr(part.strip()) for each in values for part in re.split("[=!~<>]+", each, maxsplit=1)]
            mentions += [" meets "]
        places += [(message.index(each), name) for each in mentions if each in message]
    return min(places, key=lambda place: place[0])[1] if places else None


def _is_in_text(word: str) -> bool:
    """Whether a word without a sketch is still in the text."""
    with warehouse().reading() as session:
        return not text("pos") and bool(find_lemmas(session, g.corpus, word))


def _links_to(words: list[str], field: str | None) -> dict[str, str]:
    """The page with each word in the field, or its lines if it has no pairs."""
    with warehouse().reading() as session:
        found = find_headwords(session, g.corpus, words)
    return {
        each.typed: changed(**{field: each.typed, "pos": None})
        if each.terms and field in ("word", "other") and each.typed not in (text("word"), text("other"))
        else link("/sketch", word=each.typed, lemma=1)
        for each in found
    }
