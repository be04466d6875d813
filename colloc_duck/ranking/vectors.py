"""The word vectors in a warehouse."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import array_of
from colloc_duck.errors import CollocError, unknown
from colloc_duck.ranking.semantics import directions
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session

NO_VECTORS = "none"
# What joins the names or spaces of several sets, and their sources.
AND, AND_SOURCE = "+", " and also "
MAX_DIMENSIONS = 4096
# Larger numbers in a file of vectors or a model would overflow when they are multiplied or added up.
LARGEST_NUMBER = 1e15
# How the source of vectors that were trained in the warehouse begins.
TRAINED = "fastText on "


@dataclass(frozen=True)
class Embedding:
    """A named set of vectors. Two with the same `space` can stand in for each other."""

    name: str
    source: str
    space: str
    dimensions: int
    updated_at: datetime | None = None
    parts: "tuple[Embedding, ...]" = ()
    """The stored sets that this one puts side by side, if it is not stored itself."""

    @property
    def sets(self) -> "tuple[Embedding, ...]":
        return self.parts or (self,)


def embeddings(session: Session) -> list[Embedding]:
    """Every embedding, the newest first."""
    return [Embedding(*row) for row in session.rows("from coded.embeddings order by updated_at desc, embedding")]


def find_embedding(session: Session, name: str | None) -> Embedding | None:
    """The embedding that a user means: by default the newest, if there is any. `a+b` means both side by side."""
    known = {each.name: each for each in embeddings(session)}
    if name is None:
        return next(iter(known.values()), None)
    if name.lower() == NO_VECTORS:
        return None
    names = [name] if name in known else [each.strip() for each in name.split(AND)]
    for each in names:
        if each not in known:
            raise unknown("set of vectors", each, known)
    return _joined([known[each] for each in dict.fromkeys(names)])


def embedding_in(session: Session, space: str | None) -> Embedding | None:
    """The newest embedding whose vectors suit a model."""
    known, spaces = {each.space: each for each in reversed(embeddings(session))}, (space or "").split(AND)
    return _joined([known[each] for each in spaces]) if known.keys() >= set(spaces) else None


def _joined(sets: list[Embedding]) -> Embedding:
    if len(sets) == 1:
        return sets[0]
    names, sources, spaces, sizes = zip(
        *((one.name, one.source, one.space, one.dimensions) for one in sets), strict=True
    )
    return Embedding(AND.join(names), AND_SOURCE.join(sources), AND.join(spaces), sum(sizes), parts=tuple(sets))


def slot_vectors(session: Session, embedding: Embedding, slots: range) -> np.ndarray:
    """One row for each of these slots of the table `slots`. A word without a vector has zeros."""
    if embedding.parts:
        # At unit length, no set drowns out another.
        return np.hstack([directions(slot_vectors(session, each, slots), np.float32(0)) for each in embedding.parts])
    values = {"embedding": embedding.name, "first": slots.start, "last": slots.stop - 1}
    vectors = np.zeros((len(slots), embedding.dimensions), np.float32)
    for found in session.table("ranking/slot_vectors.sql", **values).to_batches():
        numbers = np.from_dlpack(found["vector"].flatten())
        vectors[np.from_dlpack(found["slot"]).astype(int) - slots.start] = numbers.reshape(-1, embedding.dimensions)
    return vectors


def vector_column(vectors: np.ndarray) -> pa.Array:
    """Each row of a matrix as a list."""
    return pa.LargeListArray.from_arrays(
        array_of(np.arange(len(vectors) + 1) * vectors.shape[1]), array_of(vectors.ravel())
    )


def store_vectors(session: Session, embedding: Embedding, vectors: pa.Table) -> None:
    """Add rows of lemma, pos and vector. They replace any of that name from another space."""
    if any(old.name == embedding.name and old.space != embedding.space for old in embeddings(session)):
        drop_embedding(session, embedding.name)
    session.run("ranking/store_vectors.sql", **vars(embedding), new_vectors=vectors)


def require_unused(session: Session, name: str) -> None:
    """Refuse to lose the vectors that a model depends on."""
    if users := session.rows("ranking/vector_users.sql", name=name):
        raise CollocError(
            f"The model {users[0][0]!r} depends on the vectors {name!r}. "
            f"Drop the model first, or give new vectors another {option('name')}."
        )


def drop_embedding(session: Session, name: str) -> None:
    """Remove an embedding that no model needs."""
    if name not in (known := [each.name for each in embeddings(session)]):
        raise unknown("set of vectors", name, known)
    require_unused(session, name)
    for table in ("vectors", "embeddings"):
        session.run("delete from coded.{{ table }} where embedding = $name", table=table, name=name)
    session.compact = True
