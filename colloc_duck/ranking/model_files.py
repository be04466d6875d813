"""A model as one Parquet file: a table of numbers, with its description as JSON in the metadata."""

import io
import json
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import polars as pl

from colloc_duck.errors import CollocError
from colloc_duck.output.writers import replacing
from colloc_duck.ranking.fitted import WEIGHTS, Numbers
from colloc_duck.ranking.models import (
    ARRAYS,
    KINDS,
    LABELS,
    Model,
    flat,
    new_model_name,
    shaped,
    store_model,
    stored_arrays,
    stored_labels,
    stored_weights,
)
from colloc_duck.ranking.scoring import missing_vectors
from colloc_duck.ranking.vectors import TRAINED, Embedding, embedding_in, embeddings, store_vectors
from colloc_duck.warehouse.session import Session

FORMAT = 1
_KEY = "colloc-duck model"
_VECTORS = pl.Schema({"lemma": pl.String(), "pos": pl.String(), "vector": pl.List(pl.Float32)})


def save_model(session: Session, model: Model, path: Path) -> None:
    """Vectors that were trained in this warehouse go with the model, since they cannot be had elsewhere."""
    vectors = pl.DataFrame(schema=_VECTORS)
    if (embedding := embedding_in(session, model.space)) and embedding.source.startswith(TRAINED):
        query = "select lemma, pos, vector from coded.vectors where embedding = $name"
        vectors = pl.DataFrame(session.table(query, name=embedding.name)).cast(_VECTORS)
    parts = [stored_weights(session, model), flat(stored_arrays(session, model)), stored_labels(session, model)]
    table = pl.concat([*parts, vectors], how="diagonal")
    content = io.BytesIO()  # Polars would report a full disk with an error of its own.
    table.write_parquet(content, metadata={_KEY: json.dumps({"format": FORMAT, "model": asdict(model)})})
    with replacing(path) as draft:
        draft.write_bytes(content.getbuffer())


def add_model(session: Session, path: Path, name: str | None) -> tuple[Model, list[str]]:
    """Store the model of a file, and return it with notices."""
    model, numbers, labels, vectors = _read(path)
    model = replace(model, name=new_model_name(model.name if name is None else name))
    notices = store_model(session, model, numbers, labels)
    session.run("ranking/recover_labels.sql")
    if model.space and model.vector_source and not embedding_in(session, model.space):
        if vectors.is_empty():
            notices.append(missing_vectors(model))
        else:
            taken = any(each.name == model.name for each in embeddings(session))
            own = f"{model.name}-{model.space}" if taken else model.name
            store_vectors(session, Embedding(own, model.vector_source, model.space, len(vectors["vector"][0])), vectors)
    return model, notices


def _read(path: Path) -> tuple[Model, Numbers, pl.DataFrame, pl.DataFrame]:
    if not path.is_file():
        raise CollocError(f"{path}: no such file. Check the path.")
    content = path.read_bytes()
    try:
        description = json.loads(pl.read_parquet_metadata(content)[_KEY])
        if description["format"] > FORMAT:
            raise CollocError(f"{path} was saved by a newer colloc-duck. Upgrade colloc-duck.")
        model, table = Model(**description["model"]), pl.read_parquet(content)
        table = pl.concat([table, pl.DataFrame(schema=LABELS)], how="diagonal")  # An older file has no labels.
        weights, arrays, labels, vectors = (
            table.select(part.names()).cast(part).drop_nulls() for part in (WEIGHTS, ARRAYS, LABELS, _VECTORS)
        )
        numbers = Numbers(weights, shaped(arrays))
        values = [weights["weight"], weights["centre"], arrays["numbers"].explode(), vectors["vector"].explode()]
        if model.kind in KINDS and all(np.isfinite(each.drop_nulls().to_numpy()).all() for each in values):
            return model, numbers, labels, vectors
    except (pl.exceptions.PolarsError, KeyError, TypeError, ValueError):
        pass
    raise CollocError(f"{path} is not a colloc-duck model, or is damaged. Write one with: colloc-duck model save")
