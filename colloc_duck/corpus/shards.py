"""Adds corpora from other warehouse files to a corpus, recoding their tokens and summing their counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from colloc_duck.corpus.counting import change_pairs
from colloc_duck.grammars.model import Grammar
from colloc_duck.output.progress import progress
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session


@dataclass
class Shard:
    """A corpus in an attached file. In a template, `{{ shard }}` is its schema. The offsets are added to its numbers.

    A shard may start or end inside a document. Its document 0 is then the one before it, and `edges` names
    the table with the pairs of each such document, so that none is counted in a document twice.
    """

    catalog: str
    corpus: Corpus
    grammars: Sequence[Grammar]
    edges: dict[int, str] = field(default_factory=dict)
    source_offset: int = 0
    number: int = 0
    sentence_offset: int = 0
    document_offset: int = 0

    def __str__(self) -> str:
        return f"{self.catalog}.{self.corpus}"


def next_numbers(session: Session, corpus: Corpus | Shard) -> tuple[int, int]:
    """The number for the next sentence, and that of the last document."""
    return session.rows("load/next_numbers.sql", corpus=corpus)[0]


def add_texts(session: Session, corpus: Corpus, shards: Sequence[Shard]) -> None:
    """Append the words of attached shards, and their tokens, sentences and documents in order."""
    next_sentence, document = next_numbers(session, corpus)
    sentence = next_sentence - 1
    for shard in shards:
        shard.sentence_offset, shard.document_offset = sentence, document
        next_sentence, documents = next_numbers(session, shard)
        sentence, document = sentence + next_sentence - 1, document + documents
    session.run("merge/word_map.sql", corpus=corpus, shards=shards)
    session.run("merge/link_map.sql", corpus=corpus, shards=shards)
    with progress("Merging", sum(shard.corpus.tokens for shard in shards), " tokens") as bar:
        for shard in shards:
            session.run("merge/text.sql", corpus=corpus, shard=shard)
            bar.update(shard.corpus.tokens)


def add_counts(session: Session, corpus: Corpus, shards: Sequence[Shard]) -> None:
    """Add the occurrences and pairs of shards that were counted under the corpus's own grammars."""
    session.run("merge/new_word_counts.sql", shards=shards)
    session.run("load/word_counts.sql", corpus=corpus, selection=None, sign=1)
    session.run("merge/term_map.sql", corpus=corpus, shards=shards)
    session.run("merge/relation_map.sql", corpus=corpus, shards=shards)
    session.run("count/partial_counts.sql")
    for shard in shards:
        session.run("merge/counts.sql", corpus=corpus, shard=shard)
    change_pairs(session, corpus, None, sign=1)


def detach(session: Session, shards: Sequence[Shard]) -> None:
    for shard in shards:
        session.run("detach {{ shard.catalog }}", shard=shard)
