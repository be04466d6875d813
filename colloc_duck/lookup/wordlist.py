"""Frequency lists."""

from collections.abc import Sequence
from dataclasses import dataclass

from colloc_duck.corpus.counting import EVERYTHING, slices
from colloc_duck.corpus.metadata import checked_pattern
from colloc_duck.errors import unknown
from colloc_duck.lookup.behind import add_word_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.cql_hits import start_hits
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session


@dataclass(frozen=True)
class Unit:
    """What counts as one item of a list: a lemma with its part of speech, or a lower-cased form."""

    by: str
    punctuation: bool
    lowercase: bool
    arabic_spelling: bool

    @property
    def key(self) -> list[str]:
        return ["item", "pos"] if self.by == "lemma" else ["item"]


def find_unit(session: Session, corpora: Sequence[Corpus], by: str, punctuation: bool) -> Unit:
    """Items are spelled as each corpus's first grammar spells them; of two spellings, the looser is used."""
    query = "select bool_or(lowercase), bool_or(arabic_spelling) from coded.grammars where grammar_id = 1"
    flags = session.rows(f"{query} and corpus_id in (select unnest($ids))", ids=[each.owner_id for each in corpora])[0]
    return Unit(by, punctuation, *map(bool, flags))


def find_tags(session: Session, corpora: Sequence[Corpus], names: Sequence[str]) -> list[str]:
    """The parts of speech that a user names, in any letter case."""
    if not names:
        return []
    query = "select distinct upos from {{ corpus }}.words"
    known = sorted({tag for corpus in corpora for (tag,) in session.rows(query, corpus=corpus)})
    for name in names:
        if name.upper() not in known:
            raise unknown("part of speech", name, known)
    return [name.upper() for name in names]


def item_hits(session: Session, corpus: Corpus, unit: Unit, tags: Sequence[str], item: str, pos: str = "") -> None:
    """A hit for each token that is counted under an item."""
    words = session.rows("lookup/item_words.sql", corpus=corpus, unit=unit, tags=tags, item=item, pos=pos)
    start_hits(session)
    add_word_hits(session, corpus, [[word for (word,) in words]])


def wordlist(
    session: Session,
    scope: Scope,
    by: str,
    pos: Sequence[str],
    pattern: str | None,
    punctuation: bool,
    documents: bool,
    lines: WantedLines | None,
) -> Excerpt:
    """Items by frequency, with `per_million` and `documents`. Only the last needs a pass over the tokens."""
    corpus = scope.corpus
    tags = find_tags(session, [corpus], pos)
    unit = find_unit(session, [corpus], by, punctuation or "PUNCT" in tags)
    if lines:
        item_hits(session, corpus, unit, tags, **lines.cells(*unit.key))
        return lines.of(session, corpus)
    pattern = pattern and checked_pattern(session, pattern, option("pattern"))
    session.run("lookup/listed_items.sql", unit=unit, tags=tags, pattern=pattern, **scope.values)
    session.run("lookup/item_documents.sql")
    if spread := documents and corpus.has_tokens:
        for part in slices(session, corpus, EVERYTHING, "Counting documents"):
            session.run("lookup/wordlist_documents.sql", corpus=corpus, selection=part)
    page = Excerpt.counted(
        session.table("lookup/wordlist_rows.sql", corpus=corpus, unit=unit, documents=spread), unit.by
    )
    if documents and not spread:
        page.notices.append(f"Documents are not counted: the corpus was loaded with {option('counts_only')}.")
    return page
