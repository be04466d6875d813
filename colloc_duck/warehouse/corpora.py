"""The corpora of a warehouse."""

import unicodedata
from dataclasses import dataclass

from colloc_duck.errors import CollocError, unknown
from colloc_duck.grammars.language import Language, language
from colloc_duck.voice import command, option
from colloc_duck.warehouse.session import Session


@dataclass(frozen=True)
class Corpus:
    """A corpus or a subcorpus. In a template, `{{ corpus }}` is the schema that holds its coded tables."""

    id: int
    name: str
    language: str | None = None
    parent_id: int | None = None
    has_tokens: bool = True
    documents: int = 0
    sentences: int = 0
    tokens: int = 0
    dedupes: bool = False

    def __str__(self) -> str:
        return f"coded_{self.id}"

    @property
    def owner_id(self) -> int:
        """The corpus that has the sources and the grammars: this one, or a subcorpus's parent."""
        return self.parent_id or self.id

    @property
    def owner(self) -> "Corpus":
        """Stands for the tables of that corpus."""
        return Corpus(self.owner_id, self.name)

    @property
    def rules(self) -> Language:
        """What the file of the corpus's language says."""
        return language(self.language)

    def require_tokens(self, purpose: str) -> None:
        if not self.has_tokens:
            raise CollocError(
                f"Corpus {self.name!r} was loaded with {option('counts_only', True)}, so it has no tokens for "
                f"{purpose}. Drop it, and load it again without that option."
            )


# Tables without rows, which give the public views their columns when there is no corpus.
EMPTY = Corpus(0, "")


def clean_name(name: str, kind: str = "corpus") -> str:
    """A name that a user gave, as it is stored."""
    name = unicodedata.normalize("NFC", name).strip()
    if not name or any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise CollocError(f"{name!r} cannot be the name of a {kind}. Use printable characters.")
    return name


def corpora(session: Session) -> list[Corpus]:
    """Every corpus and subcorpus, by name."""
    fields = "corpus_id, corpus, language, parent_id, has_tokens, documents, sentences, tokens, dedupes"
    return [Corpus(*row) for row in session.rows(f"select {fields} from coded.corpora order by corpus")]


def named_corpus(session: Session, name: str) -> Corpus | None:
    """The corpus with this name, if any."""
    return {corpus.name: corpus for corpus in corpora(session)}.get(clean_name(name))


def find_corpus(session: Session, name: str | None) -> Corpus:
    """The corpus that a user means. Without a name, that is the only one; subcorpora must be named."""
    every = corpora(session)
    if name is not None:
        if corpus := named_corpus(session, name):
            return corpus
        raise unknown("corpus", name, [corpus.name for corpus in every])
    whole = [corpus for corpus in every if corpus.parent_id is None]
    if not whole:
        raise CollocError(f"{session.path} has no corpus yet. Load one with: {command('load', 'PATH')}")
    if len(whole) > 1:
        raise CollocError(
            f"There are several corpora: {', '.join(each.name for each in every)}. Name one with {option('corpus')}."
        )
    return whole[0]


def register_corpus(session: Session, name: str, parent: Corpus | None = None) -> Corpus:
    """Enter a new corpus. Its schema is the caller's to create."""
    number = session.value("select coalesce(max(corpus_id), 0) + 1 from coded.corpora")
    corpus = Corpus(number, clean_name(name), *((parent.language, parent.id) if parent else ()))
    session.run("corpus/register.sql", corpus=corpus)
    return corpus


def drop_corpus(session: Session, corpus: Corpus) -> list[str]:
    """Remove a corpus, its subcorpora, and its rows in every table of `coded` that has a `corpus_id`."""
    doomed = [each for each in corpora(session) if each.parent_id == corpus.id] + [corpus]
    tables = [name for (name,) in session.rows("corpus/keyed_tables.sql")]
    for each in doomed:
        session.run("corpus/drop.sql", corpus=each, tables=tables)
    session.compact |= corpus.parent_id is None  # A subcorpus has no text of its own.
    return [each.name for each in doomed]
