"""The option `where`, which every look-up has."""

from dataclasses import replace
from typing import Annotated

from colloc_duck.api.declaration import Option
from colloc_duck.api.options import Names, listed
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.corpus import filtering
    from colloc_duck.lookup import scope as scopes
    from colloc_duck.ranking.filtered import weigh_filtered
    from colloc_duck.warehouse import session as sessions

Where = Annotated[
    Names,
    Option(
        "Only the text that meets a condition such as genre=news. It may also use != ~ !~ < <= > >=.",
        "FIELD=VALUE",
        label="Only where",
    ),
]


def narrowed(
    session: "sessions.Session", scope: "scopes.Scope", where: Names, needs: "filtering.Needs" = "pairs"
) -> "scopes.Scope":
    """The scope, with the part of its corpus that meets the conditions in place of the whole."""
    if not (conditions := listed(where)):
        return scope
    trained = [each.name for each in scope.rankings if each.is_model and not each.is_built_in]
    corpus = filtering.filter_corpus(session, scope.corpus, conditions, "pairs" if trained else needs)
    for name in trained:
        weigh_filtered(session, corpus, name)
    return replace(scope, corpus=corpus)
