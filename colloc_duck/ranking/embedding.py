"""Decides which words need vectors, and gets them from the source that a user asks for."""

from pathlib import PurePath

import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.gold import find_golds, gold_names
from colloc_duck.ingest.inputs import default_name, find_inputs
from colloc_duck.ranking.embedders import SPACY, encode, train_fasttext
from colloc_duck.ranking.vector_files import read_vectors
from colloc_duck.ranking.vectors import NO_VECTORS, Embedding, require_unused
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import clean_name, corpora, find_corpus
from colloc_duck.warehouse.session import Session


def make_vectors(
    session: Session,
    name: str | None,
    corpus_names: list[str],
    golds: list[str],
    candidates: pa.Table | None,
    file: str | None,
    model: str | None,
    **training: int,
) -> tuple[Embedding, pa.Table, list[str]]:
    """An embedding, its new rows of lemma, pos and vector, and notices."""
    chosen = list(dict.fromkeys(find_corpus(session, each) for each in corpus_names))
    golds = [gold.name for gold in find_golds(session, golds)] if golds else []
    if not (file or model) or not (chosen or golds or candidates is not None):
        # Trained vectors cannot be added to later, so every gold's words get theirs now.
        chosen = chosen or [corpus for corpus in corpora(session) if corpus.parent_id is None]
        golds = gold_names(session)
    words = session.table("ranking/wanted_words.sql", corpora=chosen, golds=golds, listed=candidates)
    if not len(words):
        raise CollocError("There are no words to store vectors for. Load a corpus or add a gold first.")

    default = default_name([file]) if file else PurePath((model or "fasttext").removeprefix(SPACY)).name
    name = clean_name(default if name is None else name, "set of vectors")
    if name.lower() == NO_VECTORS:
        raise CollocError(f"{option('vectors', NO_VECTORS)} means no vectors. Give these another {option('name')}.")
    if model:
        return *encode(session, name, model, words), []
    if not file:
        require_unused(session, name)
        return *train_fasttext(session, name, chosen, words, **training), []
    files, _ = find_inputs([file], (".vec", ".bin", ".txt"))
    if len(files) > 1:
        raise CollocError(f"{file} names {len(files)} files. Name one.")
    embedding, vectors = read_vectors(files[0], name, words)
    wanted = len(words["lemma"].unique())
    missing = wanted - len(vectors["lemma"].unique())
    notice = f"{missing:,} of {wanted:,} words are not in the file, and will count as average."
    return embedding, vectors, [notice] * bool(missing)
