"""Brings a corpus's counts in line with its files, so that any sequence of writes equals a fresh load."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from colloc_duck.corpus.counting import (
    EVERYTHING,
    Selection,
    change_pairs,
    count_new,
    finish_counts,
    set_grammars,
    spell_lemmas,
)
from colloc_duck.corpus.files import File, find_files, store_files, stored_files
from colloc_duck.corpus.labels import foreign_labels, require_ud_labels
from colloc_duck.corpus.shards import Shard, add_counts, next_numbers
from colloc_duck.corpus.subcorpora import refresh_subcorpora
from colloc_duck.errors import CollocError, counted
from colloc_duck.grammars.loader import in_language, load_grammar, newest
from colloc_duck.grammars.model import Grammar
from colloc_duck.version import __version__
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, named_corpus, register_corpus
from colloc_duck.warehouse.families import stored_grammars
from colloc_duck.warehouse.session import Session


@dataclass
class Update:
    """A corpus's files as they are to be, and any settings that change.

    `start` is what `next_numbers` gave before any new text was stored. That text is not counted yet, unless it came
    in `shards`, which have counts.
    """

    files: Sequence[File]
    start: tuple[int, int]
    shards: Sequence[Shard] = ()
    grammars: Sequence[Grammar] = ()
    language: str | None = None
    dedupe: bool | None = None
    counts_only: bool = False
    notices: list[str] = field(default_factory=list)
    word_counts: pa.Table | None = None
    """Those of the new sentences, if reading them has counted their words."""


def open_corpus(session: Session, name: str, *, counts_only: bool) -> Corpus:
    """The corpus to add to, created if it is new."""
    corpus, other = named_corpus(session, name), f"another with {option('corpus')}"
    if corpus is None:
        corpus = register_corpus(session, name)
        session.run("corpus/create.sql", corpus=corpus)
    elif corpus.parent_id:
        raise CollocError(f"{corpus.name!r} is a subcorpus. Load into its parent, or name {other}.")
    elif counts_only and corpus.has_tokens:
        raise CollocError(f"{option('counts_only', True)} would discard the tokens of {corpus.name!r}. Name {other}.")
    return corpus


def update_corpus(session: Session, corpus: Corpus, update: Update) -> bool:
    """Apply an update, and say whether it changed anything. What the user should know goes to its notices."""
    first_new, last_document = update.start
    basis = _basis(session, corpus, last_document)
    refiled, leaving = store_files(session, corpus, update.files)
    stored = stored_grammars(session, corpus)
    grammars = _grammars(session, corpus, update, stored)
    dedupes = corpus.dedupes if update.dedupe is None else update.dedupe
    regrammared = not _same(grammars, stored)
    if not (
        refiled or leaving or regrammared or dedupes != corpus.dedupes or update.language not in (None, corpus.language)
    ):
        return False
    if update.grammars or stored:  # A default was chosen by its labels.
        require_ud_labels(session, corpus, grammars)
    if dedupes or corpus.dedupes:
        corpus.require_tokens(f"{option('dedupe', True)} to compare with")
    if regrammared and stored:
        corpus.require_tokens("counting under another grammar")
        update.notices.append("The grammar differs from the one before, so the whole corpus was counted again.")
    if regrammared:
        set_grammars(session, corpus, grammars)
    spell_lemmas(session, corpus, grammars)

    new = Selection(first_new)
    afresh = regrammared and bool(stored)
    if update.shards and not (afresh or dedupes) and all(_suits(shard, grammars) for shard in update.shards):
        add_counts(session, corpus, update.shards)
        uncounted = Selection(next_numbers(session, corpus)[0])
    elif all(shard.corpus.has_tokens for shard in update.shards):
        uncounted = new
    else:
        raise CollocError(
            f"Parts of {corpus.name!r} were counted with another {option('grammar')} or {option('dedupe')}, and have "
            "no tokens to count again. Load them in the same way."
        )
    if leaving:
        afresh = _remove(session, corpus, leaving, uncounted, afresh)
    if dedupes or corpus.dedupes or any(shard.corpus.dedupes for shard in update.shards):
        afresh |= _sort_out_repeats(session, corpus, update, uncounted, dedupes)
    if afresh:
        set_grammars(session, corpus, grammars)
        session.run("delete from {{ corpus }}.word_counts", corpus=corpus)
        uncounted = EVERYTHING
    if afresh or uncounted is new:
        read = None if afresh or leaving or dedupes or corpus.dedupes else update.word_counts
        session.run("load/word_counts.sql", corpus=corpus, selection=uncounted, sign=1, read_counts=read)
        count_new(session, corpus, uncounted)
    if leaving:
        session.run("load/forget_unused.sql", corpus=corpus)
    finish_counts(session, corpus, grammars)
    _total(session, corpus, EVERYTHING if (leaving or afresh) and corpus.has_tokens else new, update.language)
    has_only_grown = not (leaving or afresh) and basis == _basis(session, corpus, last_document)
    update.notices += refresh_subcorpora(session, corpus, last_document if has_only_grown else 0)
    if update.counts_only or not corpus.has_tokens:
        forget_tokens(session, corpus)
    return True


def drop_files(session: Session, corpus: Corpus, names: Sequence[str]) -> list[str]:
    """Take files out of a corpus, and return their names."""
    if corpus.parent_id:
        raise CollocError(f"{corpus.name!r} is a subcorpus, which follows its parent's files. Drop them there.")
    files = stored_files(session, corpus)
    dropped = dict.fromkeys(find_files(corpus, files, names))
    kept = [file for file in files if file not in dropped]
    update_corpus(session, corpus, Update(kept, next_numbers(session, corpus)))
    session.compact = True
    return [file.name for file in dropped]


def finish_corpus(session: Session, corpus: Corpus) -> None:
    """Bring a corpus's totals and its subcorpora up to date."""
    _total(session, corpus, EVERYTHING, None)
    refresh_subcorpora(session, corpus)


def forget_tokens(session: Session, corpus: Corpus) -> None:
    """Keep only the counts."""
    session.run("load/forget_tokens.sql", corpus=corpus)
    session.run("corpus/create.sql", corpus=corpus)
    session.compact = True


def _total(session: Session, corpus: Corpus, new: Selection, language: str | None) -> None:
    session.run("load/totals.sql", corpus=corpus, selection=new, language=language, version=__version__)


def _basis(session: Session, corpus: Corpus, last_document: int) -> object:
    return session.rows("subcorpus/basis.sql", corpus=corpus, last_document=last_document)


def _same(grammars: Sequence[Grammar], others: Sequence[Grammar]) -> bool:
    return [grammar.definition for grammar in grammars] == [grammar.definition for grammar in others]


def _suits(shard: Shard, grammars: Sequence[Grammar]) -> bool:
    """Whether a shard's counts can be added as they are. Without tokens, its repeats cannot come back."""
    return _same(shard.grammars, grammars) and not (shard.corpus.dedupes and shard.corpus.has_tokens)


def _grammars(session: Session, corpus: Corpus, update: Update, stored: Sequence[Grammar]) -> Sequence[Grammar]:
    """The grammars to count under, with the rules of the corpus's language. Without tokens, no version can change."""
    language = update.language or corpus.language
    chosen = update.grammars or stored or _default_grammars(session, corpus, update)
    if not corpus.has_tokens and _same(*([newest(each, None) for each in some] for some in (chosen, stored))):
        return stored
    return [in_language(each, language, anew=each in stored and language != corpus.language) for each in chosen]


def _default_grammars(session: Session, corpus: Corpus, update: Update) -> Sequence[Grammar]:
    if update.shards and all(_same(shard.grammars, update.shards[0].grammars) for shard in update.shards):
        return update.shards[0].grammars
    has_tokens, has_heads, has_tags = session.rows("load/annotation.sql", corpus=corpus)[0]
    foreign = has_heads and foreign_labels(session, corpus)
    if (has_heads and not foreign) or not has_tokens:
        return [load_grammar("ud")]
    name = "window" if not has_tags else "arabic" if update.language == "ar" else "tags"
    lacking = "heads" if has_tags else "heads or UD tags"
    update.notices.append(
        f"{foreign} So the corpus was counted under the grammar `{name}`. A grammar of your own can name those labels."
        if foreign
        else f"The corpus has no {lacking}, so it was counted under the grammar `{name}`."
    )
    return [load_grammar(name)]


def _remove(session: Session, corpus: Corpus, sources: list[int], uncounted: Selection, afresh: bool) -> bool:
    """Delete sources and subtract their counts, unless all is to be counted afresh, which is returned."""
    lacking, any_stays = session.rows("load/removal.sql", corpus=corpus, sources=sources, first=uncounted.first)[0]
    if lacking:
        raise CollocError(
            f"{lacking} was loaded with {option('counts_only', True)}, so its counts cannot be taken out of "
            f"{corpus.name!r}. Drop the corpus, and load its files again."
        )
    session.run("load/leaving.sql", corpus=corpus, sources=sources)
    if not (afresh := afresh or not any_stays):
        counted_ones = Selection(last=uncounted.first - 1, table="leaving")
        session.run("load/word_counts.sql", corpus=corpus, selection=counted_ones, sign=-1)
        change_pairs(session, corpus, counted_ones, sign=-1)
    session.run("load/remove.sql", corpus=corpus, sources=sources)
    session.compact = True
    return afresh


def _sort_out_repeats(session: Session, corpus: Corpus, update: Update, uncounted: Selection, dedupes: bool) -> bool:
    """Set repeats aside, bring back what no longer is one, and say whether that touched what has been counted."""
    order = list(dict.fromkeys(file.source for file in sorted(update.files, key=lambda file: file.order)))
    session.run("update coded.corpora set dedupes = $dedupes where corpus_id = $id", dedupes=dedupes, id=corpus.id)
    session.run("load/moving.sql", corpus=corpus, dedupes=dedupes, order=order)
    if (first_moved := session.value("select min(sentence) from moving")) is not None:
        session.run("load/move_repeats.sql", corpus=corpus)
    if dedupes:
        repeats = session.value("select count(*) from {{ corpus }}.repeated_sentences", corpus=corpus)
        update.notices.append(f"Left out {counted(repeats, 'repeated sentence')}.")
    elif first_moved is not None:
        update.notices.append(
            f"Repeated sentences count again, since {corpus.name} is without {option('dedupe', True)}."
        )
    return first_moved is not None and first_moved < uncounted.first
