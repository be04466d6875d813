"""The lemmas, forms and collocations that are typical of one corpus against another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pyarrow as pa

from colloc_duck.errors import CollocError, counted
from colloc_duck.grammars.model import Arc
from colloc_duck.lexicon.shipped import lexicon_name
from colloc_duck.lookup.behind import add_word_hits, keep_hits, pair_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope, names_left_out
from colloc_duck.lookup.wordings import wordings
from colloc_duck.lookup.wordlist import find_tags, find_unit, item_hits
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus
from colloc_duck.warehouse.families import find_relations, stored_grammars
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import KEY


def keywords(
    session: Session,
    scope: Scope,
    against: str | None,
    kind: str,
    pos: Sequence[str],
    relations: Sequence[str],
    punctuation: bool,
    keyness: str,
    smoothing: float,
    negative: bool,
    lines: WantedLines | None,
) -> Excerpt:
    """Items by keyness. Without `against`, a subcorpus is set against the rest of its parent, or one of two corpora
    against the other. `negative` lists what is typical of the reference instead."""
    if relations and kind != "collocation":
        raise CollocError(
            f"{option('relation')} chooses among collocations, so it needs {option('by', 'collocation')}."
        )
    corpus = scope.corpus
    reference = _default_reference(session, corpus) if against is None else find_corpus(session, against)
    rest = against is None and corpus.parent_id is not None
    name, size = (
        (f"the rest of {reference.name}", reference.tokens - corpus.tokens)
        if rest
        else (reference.name, reference.tokens)
    )
    if reference == corpus:
        raise CollocError(f"{corpus.name!r} cannot be its own reference. Name another corpus with {option('against')}.")
    if not (corpus.tokens and size):
        raise CollocError(f"There are no tokens in {name if corpus.tokens else corpus.name}. Compare other corpora.")

    notices = [f"{corpus.name} ({counted(corpus.tokens, 'token')}) against {name} ({size:,})."]
    if not rest and reference.id == corpus.parent_id:
        notices.append(f"{name} includes {corpus.name}. Leave out {option('against')} to compare with the rest of it.")
    if reference.parent_id == corpus.id:
        notices.append(f"{corpus.name} includes {name}, so some text is counted on both sides.")
    if corpus.language and reference.language and corpus.language != reference.language:
        notices.append(f"{corpus.name} is in {corpus.language}, but {reference.name} is in {reference.language}.")
    tags = find_tags(session, [corpus, reference], pos)
    unit = (
        None if kind == "collocation" else find_unit(session, [corpus, reference], kind, punctuation or "PUNCT" in tags)
    )
    listed = reference if negative else corpus
    compared = partial(
        session.table,
        "lookup/keywords.sql",
        corpus=corpus,
        reference=reference,
        rest=rest,
        reference_size=size,
        unit=unit,
        tags=tags,
        families=None if unit else _shared_families(session, corpus, reference, notices),
        modifiers=[] if unit else modifying_relations(session, listed),
        relations=find_relations(session, listed, relations) if relations else None,
        keyness=keyness,
        smoothing=float(smoothing),
        negative=negative,
        min_freq=scope.min_freq,
        top=scope.top,
        names=scope.names or "PROPN" in tags,
    )
    if lines:
        is_own = lines.count == "frequency"
        side = corpus if is_own else reference
        if unit:
            item_hits(session, side, unit, tags, **lines.cells(*unit.key))
        else:
            _folded_hits(session, side, compared(row=lines.cells(*KEY), is_own=is_own, side=side))
        if rest and not is_own:
            keep_hits(session, f"select sentence from {corpus}.members", outside=True)
        return lines.of(session, side if is_own else replace(side, tokens=size))
    rows = compared()
    total, hidden = (rows[name][0].as_py() if len(rows) else 0 for name in ("total", "hidden"))
    rows = rows.drop_columns("hidden").slice(0, total)
    if not unit and listed.has_tokens:
        rows = rows.add_column(len(KEY), "wording", wordings(session, listed, rows))
    page = Excerpt.counted(rows, kind)
    page.notices = notices + page.notices + names_left_out(hidden)
    return page


def _folded_hits(session: Session, corpus: Corpus, folded: pa.Table) -> None:
    """A hit for each occurrence of the pairs and the hyphenated words that count as one collocation."""
    (row,) = folded.to_pylist() or [{}]
    pair_hits(session, corpus, row.get("pairs") or [])
    add_word_hits(session, corpus, [row.get("words") or []])


def references(corpus: Corpus, every: Sequence[Corpus]) -> list[Corpus]:
    """The other whole corpora in a corpus's language."""
    others = [each for each in every if each.parent_id is None and each.id != corpus.owner_id]
    return [each for each in others if lexicon_name(each.language) == lexicon_name(corpus.language)]


def modifying_relations(session: Session, corpus: Corpus) -> list[str]:
    """The relations that a hyphenated pair may be parsed into."""
    relations = (each for grammar in stored_grammars(session, corpus) for each in grammar.relations)
    return [each.name for each in relations if isinstance(each, Arc) and {"amod", "compound"} & set(each.deprel)]


def _default_reference(session: Session, corpus: Corpus) -> Corpus:
    every = corpora(session)
    if corpus.parent_id:
        return next(each for each in every if each.id == corpus.parent_id)
    others = references(corpus, every) or [each for each in every if each.parent_id is None and each != corpus]
    if len(others) != 1:
        raise CollocError(
            f"Name the corpus to set {corpus.name!r} against with {option('against')}, "
            f"or name a subcorpus with {option('corpus')}."
        )
    return others[0]


def _shared_families(session: Session, corpus: Corpus, reference: Corpus, notices: list[str]) -> list[str]:
    """The relations that both corpora are counted under. In any other, every pair would seem to be key."""
    query = "select distinct family from {{ corpus }}.relations"
    own, other = ({name for (name,) in session.rows(query, corpus=each)} for each in (corpus, reference))
    definitions = "select definition from coded.grammars where corpus_id = $id"
    if not own & other:
        raise CollocError(
            f"{corpus.name!r} and {reference.name!r} have no relation in common. "
            f"Count both under one grammar: {command('count', grammar='NAME')}"
        )
    if set(session.rows(definitions, id=corpus.owner_id)) != set(session.rows(definitions, id=reference.owner_id)):
        notices.append("The two are counted under different grammars, so only relations of one name are compared.")
    return sorted(own & other)
