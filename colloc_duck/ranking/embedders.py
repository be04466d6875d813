"""Where word vectors come from: fastText trained on a corpus, a sentence-transformers model or a spaCy pipeline."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import xxhash

from colloc_duck.corpus.counting import EVERYTHING, slices
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.progress import progress
from colloc_duck.paths import as_typed
from colloc_duck.ranking.vectors import TRAINED, Embedding, vector_column
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

with lazy_imports("fasttext"):
    from gensim.models import FastText
with lazy_imports("spacy"):
    import spacy
with lazy_imports("transformers"):
    from sentence_transformers import SentenceTransformer

SPACY = "spacy:"
_BATCH = 2048
Encoder = tuple[str, Callable[[list[str]], np.ndarray]]
"""The space of a model's vectors, and what gives some lemmas theirs."""


@dataclass
class _Sentences:
    """Corpora as lists of `lemma#POS`, read a slice at a time for each pass."""

    session: Session
    corpora: Sequence[Corpus]

    def __iter__(self) -> Iterator[list[str]]:
        for corpus in self.corpora:
            for part in slices(self.session, corpus, EVERYTHING, f"Reading {corpus.name}"):
                sentences = self.session.table("ranking/sentences.sql", corpus=corpus, selection=part)
                for batch in sentences.to_batches(_BATCH):
                    yield from batch.column(0).to_pylist()


def train_fasttext(
    session: Session,
    name: str,
    corpora: Sequence[Corpus],
    words: pa.Table,
    *,
    dimensions: int,
    epochs: int,
    min_freq: int,
    seed: int,
) -> tuple[Embedding, pa.Table]:
    """Skip-gram with fastText's defaults (Bojanowski et al. 2017). Rare words get vectors from their n-grams."""
    if not corpora:
        raise CollocError(
            "There is no corpus to train vectors on. Load one, "
            f"or name vectors with {option('file')} or {option('model')}."
        )
    for corpus in corpora:
        corpus.require_tokens("training vectors")
    source = TRAINED + ", ".join(corpus.name for corpus in corpora)
    # The usual two million n-gram buckets take 800 MB, which a small corpus cannot fill.
    buckets = int(np.clip(sum(corpus.tokens for corpus in corpora), 50_000, 2_000_000))
    model = FastText(
        sg=1, vector_size=dimensions, epochs=epochs, min_count=min_freq, alpha=0.05, sample=1e-4, bucket=buckets,
        seed=seed, workers=session.resources.threads,
    )  # fmt: skip
    sentences = _Sentences(session, corpora)
    model.build_vocab(sentences)
    if len(model.wv) < 2:
        raise CollocError(f"Hardly any word occurs {min_freq} times. Load more text, or lower {option('min_freq')}.")
    model.train(sentences, total_examples=model.corpus_count, epochs=epochs)
    commonest = dict(key.rpartition("#")[::2] for key in reversed(model.wv.index_to_key))
    keys = [
        f"{lemma}#{pos or commonest.get(lemma, '')}" for lemma, pos in zip(*words.to_pydict().values(), strict=True)
    ]
    space = xxhash.xxh3_64_hexdigest(model.wv.vectors.tobytes())
    return Embedding(name, source, space, dimensions), words.append_column("vector", vector_column(model.wv[keys]))


def encode(session: Session, name: str, source: str, words: pa.Table) -> tuple[Embedding, pa.Table]:
    """Encode each lemma that this embedding lacks. One that the model does not know gets no row."""
    is_spacy, named = source.startswith(SPACY), source.removeprefix(SPACY)
    space, vectors_of = (_spacy_vectors if is_spacy else _sentence_model)(named)
    embedding = Embedding(name, SPACY * is_spacy + as_typed(named), space, vectors_of(["word"]).shape[1])
    words = session.table("ranking/unencoded.sql", words=words, name=name, space=space)
    vectors = np.zeros((len(words), embedding.dimensions), np.float32)
    with progress("Encoding", len(words), " words") as bar:
        for start in range(0, len(words), _BATCH):
            batch = words["lemma"][start : start + _BATCH].to_pylist()
            vectors[start : start + _BATCH] = vectors_of(batch)
            bar.update(len(batch))
    return embedding, words.append_column("vector", vector_column(vectors)).filter(vectors.any(1))


def _sentence_model(source: str) -> Encoder:
    try:
        model = SentenceTransformer(source)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise CollocError(f"{source}: {cause}. Name a sentence-transformers model, or a folder with one.") from None
    # By its weights, a model is recognised under another name or in a folder.
    digest = xxhash.xxh3_64()
    for weights in model.parameters():
        digest.update(weights.detach().flatten()[:4096].float().cpu().numpy().tobytes())
    return digest.hexdigest(), lambda lemmas: model.encode(lemmas, batch_size=256, show_progress_bar=False)


def _spacy_vectors(source: str) -> Encoder:
    try:
        vocabulary = spacy.load(str(Path(source).expanduser())).vocab
    except (OSError, ValueError, ImportError):
        raise CollocError(
            f"spaCy cannot load {source!r}. Name a pipeline's folder, or install it: python -m spacy download {source}"
        ) from None
    if not vocabulary.vectors.size:
        raise CollocError(f"{source} has no word vectors. Take a pipeline whose name ends in _md or _lg.")

    def vector(lemma: str) -> np.ndarray:
        words = [word if vocabulary.has_vector(word) else word.lower() for word in lemma.split() or [lemma]]
        return np.array([vocabulary.get_vector(word) for word in words]).mean(0)

    space = xxhash.xxh3_64_hexdigest(vocabulary.vectors.data[:4096].tobytes())
    return space, lambda lemmas: np.array([vector(lemma) for lemma in lemmas])
