"""Named selections of a corpus's sentences, with their own counts."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from colloc_duck.corpus.counting import Selection, count_pairs
from colloc_duck.corpus.metadata import checked_pattern, describe, find_field
from colloc_duck.corpus.user_tables import UserTable
from colloc_duck.errors import CollocError, unknown
from colloc_duck.paths import as_typed
from colloc_duck.patterns import unicode_classes
from colloc_duck.version import __version__
from colloc_duck.voice import command, in_shell, option
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus, named_corpus, register_corpus
from colloc_duck.warehouse.places import place_of
from colloc_duck.warehouse.session import Session

_CONDITION = re.compile(r"\s*([^=!~<>]+?)\s*(!=|!~|<=|>=|==?|~|<|>)\s*(.*?)\s*", re.DOTALL)
_AND = re.compile(r"\s+and\s+(?=[^=!~<>\s]+\s*[=!~<>])", re.IGNORECASE)
_NO_SENTENCES = Selection(1, 0)


@dataclass(frozen=True)
class FieldCondition:
    """A test of a metadata field, such as genre=news."""

    field: str
    operator: str
    value: str

    @property
    def pattern(self) -> str:
        return unicode_classes(self.value)

    def __str__(self) -> str:
        return f"{self.field}{self.operator}{self.value}"


def parse_conditions(session: Session, texts: Sequence[str]) -> list[FieldCondition]:
    """The conditions that a user has written, each on its own or joined by "and"."""
    return [_parse_condition(session, part) for text in texts for part in _AND.split(text)]


def _parse_condition(session: Session, text: str) -> FieldCondition:
    if not (found := _CONDITION.fullmatch(unicodedata.normalize("NFC", text))):
        raise CollocError(
            f"{option('where', text)} is not a condition. Write FIELD=VALUE, or use !=, ~ (a regular expression), "
            f"!~, <, <=, > or >=.{in_shell('Put it in quotes.')}"
        )
    field, operator, value = found.groups()
    if "~" in operator:
        checked_pattern(session, value, option("where", text))
    elif operator[0] in "<>" and _CONDITION.fullmatch(value):
        raise CollocError(f'{option("where", text)} has two conditions. Put "and" between them.')
    return FieldCondition(field, operator.replace("==", "="), value)


def create_subcorpus(
    session: Session, parent: Corpus, name: str, where: Sequence[str], table: UserTable | None = None
) -> list[str]:
    """Select and count a subcorpus, in place of any of that name, and return notices."""
    corpus, notices = _open_subcorpus(session, parent, name)
    given = parse_conditions(session, where)
    conditions, on_table = [], []
    for each in given:
        if table and (column := table.column(each.field)):
            on_table.append(replace(each, field=column))
        else:
            field = find_field(session, parent, each.field, table.table.headers if table else ())
            conditions.append(replace(each, field=field))
    key_fields = list(table.keys) if table else []
    fields = describe(session, parent, [*key_fields, *(each.field for each in conditions)])
    for each in conditions:
        check_value(session, each, fields.index(each.field))
    if table:
        notices += table.check_matches(session, fields)
        _choose_rows(session, table, on_table)
    selection = ", ".join([*([f"rows of {as_typed(table.table.source)}"] if table else []), *map(str, given)])
    path = place_of(table.path, session.path) if table else None
    session.run(
        "subcorpus/record.sql",
        corpus=corpus,
        selection=selection,
        conditions=conditions,
        key_fields=key_fields,
        path=path,
    )
    _select(session, parent, corpus, fields, conditions, key_fields, afresh=True)
    if not session.value("select count(*) from {{ corpus }}.members", corpus=corpus):
        raise nothing_meets(parent, selection)
    return notices


def nothing_meets(corpus: Corpus, selection: str) -> CollocError:
    return CollocError(
        f"No sentence of {corpus.name!r} meets {selection}. See a field's values with: {command('metadata', 'FIELD')}"
    )


def refresh_subcorpora(session: Session, parent: Corpus, after_document: int = 0) -> list[str]:
    """Select and count again after the parent has changed: all of it, or only by gaining documents after this one."""
    children = [corpus for corpus in corpora(session) if corpus.parent_id == parent.id]
    for corpus in children:
        refresh_subcorpus(session, parent, corpus, after_document)
    emptied = [each.name for each in children if each.tokens and not find_corpus(session, each.name).tokens]
    return list(map(emptied_notice, emptied))


def emptied_notice(name: str) -> str:
    return f"The subcorpus {name} is now empty: no sentence meets its conditions any more."


def refresh_subcorpus(session: Session, parent: Corpus, corpus: Corpus, after_document: int = 0) -> None:
    """Apply a subcorpus's stored conditions."""
    query = "select field, operator, value from coded.subcorpus_conditions where corpus_id = $id"
    conditions = [FieldCondition(*row) for row in session.rows(query, id=corpus.id)]
    keys = session.value("select key_fields from coded.subcorpus_tables where corpus_id = $id", id=corpus.id) or []
    fields = describe(session, parent, [*keys, *(each.field for each in conditions)], after_document)
    _select(session, parent, corpus, fields, conditions, keys, afresh=not after_document)


def _open_subcorpus(session: Session, parent: Corpus, name: str) -> tuple[Corpus, list[str]]:
    if parent.parent_id:
        raise CollocError(f"{parent.name!r} is itself a subcorpus. Select from its parent, with more conditions.")
    parent.require_tokens("a subcorpus")
    if (corpus := named_corpus(session, name)) is None:
        return register_corpus(session, name, parent), []
    if corpus.parent_id != parent.id:
        raise CollocError(f"There is already a corpus {corpus.name!r}. Choose another name, or drop that one.")
    before = session.value("select selection from coded.corpora where corpus_id = $id", id=corpus.id)
    return corpus, [f"Replaced the subcorpus {corpus.name}, which was: {before}"]


def check_value(session: Session, condition: FieldCondition, place: int) -> None:
    """Refuse a value that nothing has, or a bound of the wrong kind. Either would silently select amiss."""
    if condition.operator in ("=", "!="):
        query = "select 1 from described where value_{{ place }} = $value limit 1"
        if not session.value(query, place=place, value=condition.value):
            query = "select value_{{ place }} from described group by all order by count(*) desc, 1 limit 5000"
            raise unknown(
                condition.field, condition.value, [row[0] for row in session.rows(query, place=place) if row[0]]
            )
    elif "~" not in condition.operator and session.value(
        "subcorpus/needs_number.sql", place=place, bound=condition.value
    ):
        raise CollocError(
            f"{option('where', str(condition))} needs a number, since {condition.field} has only numbers."
        )


def _choose_rows(session: Session, table: UserTable, conditions: list[FieldCondition]) -> None:
    """Put the keys of the table's rows that meet the conditions in `meeting`."""
    columns = list(dict.fromkeys(each.field for each in conditions))
    conditions = [_as_spelled(table, each) if each.operator in ("=", "!=") else each for each in conditions]
    values = {"fields": columns, "conditions": conditions, "key_fields": []}
    session.run("subcorpus/meeting.sql", rows="user_rows", user_rows=table.rows(columns), kept="key", **values)


def _as_spelled(table: UserTable, condition: FieldCondition) -> FieldCondition:
    spellings = {value.lower(): value for value in table.cells(condition.field)}
    if condition.value.lower() not in spellings:
        raise unknown(condition.field, condition.value, filter(None, spellings.values()), table.table.source)
    return replace(condition, value=spellings[condition.value.lower()])


def _select(
    session: Session,
    parent: Corpus,
    corpus: Corpus,
    fields: list[str],
    conditions: list[FieldCondition],
    keys: list[str],
    *,
    afresh: bool,
) -> None:
    """Add the sentences in `described` that meet the conditions to the subcorpus, or to an empty one in its place."""
    values = {"corpus": corpus, "fields": fields, "conditions": conditions, "key_fields": keys}
    session.run("subcorpus/meeting.sql", rows="described", kept="document, sentence, tokens", **values)
    if afresh:
        session.run("subcorpus/create.sql", corpus=corpus, parent=parent)
    elif not session.value("select count(*) from meeting"):
        return
    new = add_members(session, parent, corpus)
    session.run("load/word_counts.sql", corpus=corpus, selection=Selection(new.first, new.last), sign=1)
    count_pairs(session, parent, f"{corpus}.summed", new, start=None if afresh else f"{corpus}.pairs")
    session.run("drop table {{ corpus }}.pairs; alter table {{ corpus }}.summed rename to pairs", corpus=corpus)
    language = session.value("select language from coded.corpora where corpus_id = $id", id=parent.id)
    session.run("load/totals.sql", corpus=corpus, selection=_NO_SENTENCES, language=language, version=__version__)


def add_members(session: Session, parent: Corpus, corpus: Corpus, catalog: str = "") -> Selection:
    """Let a subcorpus see the text in `meeting` too, and return those sentences."""
    session.run("subcorpus/extend.sql", corpus=corpus)
    new, every = (_selection(session, corpus, table) for table in ("meeting", f"{corpus}.members"))
    session.run("drop table described; drop table meeting")
    tables = session.rows("subcorpus/parent_tables.sql", corpus=parent)
    session.run("subcorpus/views.sql", corpus=corpus, parent=f"{catalog}{parent}", selection=every, tables=tables)
    return new


def _selection(session: Session, corpus: Corpus, table: str) -> Selection:
    """The subcorpus's sentences from the first to the last of a table's. An unbroken run of them needs no join."""
    query = "select count(sentence), min(sentence), max(sentence) from {{ table }}"
    count, first, last = session.rows(query, table=table)[0]
    if not count:
        return _NO_SENTENCES
    return Selection(first, last, None if count == last - first + 1 else f"{corpus}.members")
