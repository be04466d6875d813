"""Defines the measures, and each `sql/views/NN_name.sql` as a public view with the comments in its header.

A template that says `for corpus in corpora` must give the union of the rows that each corpus would give alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from colloc_duck.errors import CollocError
from colloc_duck.warehouse.corpora import EMPTY, Corpus, corpora
from colloc_duck.warehouse.lexicons import refresh_ratings
from colloc_duck.warehouse.measures import definitions, measures
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import fingerprint, identifier, literal, render, template_texts, templates_in

# Defining a view takes longer with each corpus in it. So beyond this many, a view is a union of parts.
CORPORA_PER_PART = 16
_MEASURES = "measure.*"
_COLUMN_COMMENT = re.compile(r"^-- (\w+): (.*(?:\n--  .*)*)", re.MULTILINE)


@dataclass(frozen=True)
class _View:
    """A template's rows for some corpora, or the union of the views in `parts`."""

    template: str
    corpora: Sequence[Corpus] = (EMPTY,)
    parts: Sequence[str] = ()

    def select(self) -> str:
        select = render(self.template, {"corpora": self.corpora, "measures": list(measures())})[0]
        if not self.parts:
            return select
        return f"{_header(select)}\n\n" + " union all ".join(f"select * from {part}" for part in self.parts)


def public_views() -> dict[str, str]:
    """The template of each public view."""
    return {template.removesuffix(".sql").partition("_")[2]: template for template in templates_in("views")}


def publish_views(session: Session) -> None:
    """Define only what the file lacks or has in another form, since defining all takes longer than most writes."""
    refresh_ratings(session)
    views = _wanted_views(corpora(session))
    wanted = {_MEASURES: fingerprint()} | {name: fingerprint(view) for name, view in views.items()}
    stored = dict(session.rows("file/published.sql", measures=_MEASURES))
    if taken := [name for name in views if stored.get(name) == "table"]:
        raise CollocError(f"{session.path} has a table {taken[0]}, whose name a public view needs. Rename the table.")
    stale = [name for name in wanted if stored.get(name) != wanted[name]]
    unwanted = [name for name in stored if name.startswith("coded_parts.") and name not in wanted]
    if not stale and not unwanted:
        return
    selects = {name: views[name].select() for name in stale if name in views}
    script = ["begin", *[definitions()] * (_MEASURES in stale), *(f"drop view {name}" for name in unwanted)]
    script += [f"create or replace view {name} as\n{select}\n" for name, select in selects.items()]
    session.execute(";".join(script), {})
    session.connection.execute(";".join([*_comments(session, selects), "commit"])).fetchall()
    session.run("file/record_published.sql", names=list(wanted), fingerprints=list(wanted.values()))


def _wanted_views(every: Sequence[Corpus]) -> dict[str, _View]:
    """Each view after its parts. None depends on the size of a corpus, so an append changes none."""
    every = [replace(corpus, documents=0, sentences=0, tokens=0) for corpus in sorted(every, key=lambda each: each.id)]
    groups = {number: list(group) for number, group in groupby(every, lambda each: (each.id - 1) // CORPORA_PER_PART)}
    views = {}
    for name, template in public_views().items():
        if not every or "for corpus in corpora" not in template_texts()[template]:
            views[name] = _View(template)
        elif len(every) <= CORPORA_PER_PART:
            views[name] = _View(template, every)
        else:
            parts = {f"coded_parts.{name}_{number}": _View(template, group) for number, group in groups.items()}
            views |= parts | {name: _View(template, parts=list(parts))}
    return views


def _comments(session: Session, selects: dict[str, str]) -> list[str]:
    """The statements that describe some public views and their columns."""
    glossary = {name: f"{measure.formula}. {measure.use}" for name, measure in measures().items()}
    glossary |= _column_comments(template_texts()["glossary.sql"])
    script = []
    for name, columns in session.rows("file/view_columns.sql", names=list(selects)):
        header = _header(selects[name])
        comments = glossary | _column_comments(header)
        script.append(f"comment on view {name} is {literal(_unwrapped(_COLUMN_COMMENT.sub('', header)))}")
        script += [f"comment on column {name}.{identifier(each)} is {literal(comments.get(each))}" for each in columns]
    return script


def _header(select: str) -> str:
    return select.partition("\n\n")[0]


def _unwrapped(comment: str) -> str:
    return " ".join(re.sub(r"^--", "", comment, flags=re.MULTILINE).split())


def _column_comments(header: str) -> dict[str, str]:
    return {name: _unwrapped(text) for name, text in _COLUMN_COMMENT.findall(header)}
