"""A subcorpus that lasts for one look-up. It lies in memory, and counts only what the look-up needs."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from colloc_duck.corpus.counting import count_pairs
from colloc_duck.corpus.metadata import describe_briefly, find_field
from colloc_duck.corpus.subcorpora import add_members, check_value, nothing_meets, parse_conditions
from colloc_duck.warehouse.corpora import Corpus, corpora
from colloc_duck.warehouse.families import stored_families
from colloc_duck.warehouse.session import Session

_CATALOG = "warehouse."  # A view in another database must name this one.
Needs = Literal["words", "headwords", "pairs"]
"""What a look-up reads: no pairs, only those of the words that lookup/words.py finds for it, or any."""


@dataclass(frozen=True)
class Filtered(Corpus):
    """`key` says whether whole documents are selected. If only headwords' pairs are counted, `counted` has those."""

    is_filtered = True
    key: str = "sentence"
    counted: set[int] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return "memory.filtered"


def filter_corpus(session: Session, source: Corpus, where: Sequence[str], needs: Needs) -> Filtered:
    """The part of a corpus or subcorpus that meets some conditions."""
    source.require_tokens("selecting by metadata")
    parent = next(each for each in corpora(session) if each.id == source.owner_id)
    given = parse_conditions(session, where)
    conditions = [replace(each, field=find_field(session, source, each.field)) for each in given]
    fields, key = describe_briefly(session, source, [each.field for each in conditions])
    for each in conditions:
        check_value(session, each, fields.index(each.field))
    selection = ", ".join(map(str, given))
    corpus = Filtered(-1, f"{source.name} ({selection})", parent.language, parent.id)
    rows = f"(select * exclude (sentence, tokens) from described) left join {source}.sentences using (document)"
    session.run(
        "subcorpus/meeting.sql",
        rows=rows if key == "document" else "described",
        kept="document, sentence, coalesce(tokens, 0) as tokens",
        fields=fields,
        conditions=conditions,
        key_fields=[],
    )
    session.run("subcorpus/create.sql", corpus=corpus, parent=f"{_CATALOG}{parent}")
    members = add_members(session, parent, corpus, _CATALOG)
    query = "select count(*), sum(sentences)::bigint, sum(tokens)::bigint from {{ corpus }}.document_sizes"
    ((documents, sentences, tokens),) = session.rows(query, corpus=corpus)
    if not sentences:
        raise nothing_meets(source, selection)
    session.run("subcorpus/filtered_words.sql", corpus=corpus, at_once=needs != "headwords")
    corpus = replace(corpus, documents=documents, sentences=sentences, tokens=tokens)
    if needs == "words":
        session.run("drop table {{ corpus }}.pairs", corpus=corpus)
    elif needs == "pairs" or has_windows(session, parent):
        count_pairs(session, parent, f"{corpus}.pairs", members)
    else:
        return replace(corpus, key="sentence" if source.parent_id else key, counted=set())
    return corpus


def require_pairs(session: Session, corpus: Corpus, terms: Collection[int]) -> None:
    """See that a corpus has the pairs of these terms. Only a filtered one may lack them."""
    if isinstance(corpus, Filtered) and corpus.counted is not None and (new := set(terms) - corpus.counted):
        members = "members" if corpus.key == "sentence" else "document_sizes"
        parts = f"(select {corpus.key}, 0 as part from {corpus}.{members})"
        count_around(session, corpus.owner, sorted(new), parts, corpus.key)
        session.run("subcorpus/filtered_pairs.sql", corpus=corpus)
        corpus.counted.update(new)


def count_around(session: Session, corpus: Corpus, terms: Sequence[int], parts: str, key: str) -> None:
    """Fill `pairs_by_part` for some terms. `parts` is a table that gives a `part` to each document or sentence."""
    values = {"terms": terms, "parts": parts, "key": key, "families": stored_families(session, corpus)}
    session.run("count/around.sql", corpus=corpus, **values)


def has_windows(session: Session, corpus: Corpus) -> bool:
    """Whether some pairs have no stored occurrences, so that only `count_pairs` can count them."""
    return any(family.relation.kind == "window" for family in stored_families(session, corpus))
