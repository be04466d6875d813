"""A model as one Parquet file: a table of numbers, with its description as JSON in the metadata."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from colloc_duck.errors import CollocError
from colloc_duck.evaluation.rows import among
from colloc_duck.output.replacing import replacing
from colloc_duck.ranking.models import ARRAYS, KINDS, WEIGHTS, Model, Numbers, new_model_name, shaped, store_model
from colloc_duck.ranking.scoring import missing_vectors
from colloc_duck.ranking.vectors import (
    AND,
    AND_SOURCE,
    LARGEST_NUMBER,
    TRAINED,
    Embedding,
    embedding_in,
    embeddings,
    store_vectors,
)
from colloc_duck.voice import command
from colloc_duck.warehouse.session import Session

FORMAT = 1
_KEY = b"colloc-duck model"
_LABELS = pa.schema({"pair": pa.uint64(), "label": pa.bool_()})
_VECTORS = pa.schema({"lemma": pa.string(), "pos": pa.string(), "vector": pa.list_(pa.float32()), "space": pa.string()})


def save_model(session: Session, model: Model, path: Path) -> None:
    """Vectors that were trained in this warehouse go with the model, since they cannot be had elsewhere."""
    embedding = embedding_in(session, model.space)
    own = [each.name for each in embedding.sets if each.source.startswith(TRAINED)] if embedding else []
    table = session.table("ranking/model_file.sql", model=model.name, embeddings=own)
    table = table.replace_schema_metadata({_KEY: json.dumps({"format": FORMAT, "model": asdict(model)})})
    with replacing(path) as draft, draft.open("wb") as stream:
        pq.write_table(table, stream, compression="zstd", write_page_checksum=True)


def add_model(session: Session, path: Path, name: str | None) -> tuple[Model, list[str]]:
    """Store the model of a file, and return it with notices."""
    model, numbers, labels, vectors = _read(path)
    model = replace(model, name=new_model_name(model.name if name is None else name))
    notices = store_model(session, model, numbers, labels)
    session.run("ranking/recover_labels.sql")
    sources = (model.vector_source or "").split(AND_SOURCE)
    for space, source in zip((model.space or "").split(AND), sources, strict=False):
        own = vectors.filter(among(vectors["space"], [space]))
        if len(own) and not embedding_in(session, space):
            taken = any(each.name == model.name for each in embeddings(session))
            called = f"{model.name}-{space}" if taken else model.name
            store_vectors(session, Embedding(called, source, space, len(own["vector"][0])), own)
    if model.space and not embedding_in(session, model.space):
        notices.append(missing_vectors(model))
    return model, notices


def _read(path: Path) -> tuple[Model, Numbers, pa.Table, pa.Table]:
    if not path.is_file():
        raise CollocError(f"{path}: no such file. Check the path.")
    content = pa.BufferReader(path.read_bytes())
    try:
        file = pq.ParquetFile(content, page_checksum_verification=True)
        description = json.loads(file.metadata.metadata[_KEY])
        if description["format"] > FORMAT:
            raise CollocError(f"{path} was saved by a newer colloc-duck. Upgrade colloc-duck.")
        model = Model(**description["model"])
        # An older file has no labels, and its vectors are all of the model's space.
        table = pa.concat_tables([file.read(), _LABELS.empty_table()], promote_options="default")
        if "space" not in table.column_names:
            table = table.append_column("space", pa.repeat(model.space or "", len(table)))
        weights, arrays, labels, vectors = (
            table.select(part.names).drop_null().cast(part) for part in (WEIGHTS, ARRAYS, _LABELS, _VECTORS)
        )
        values = [*weights.select(["weight", "centre"]), *map(pc.list_flatten, (arrays["numbers"], vectors["vector"]))]
        if model.kind in KINDS and all((abs(each.to_numpy()) < LARGEST_NUMBER).all() for each in values):
            return model, Numbers(weights, shaped(arrays)), labels, vectors
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        pass
    raise CollocError(
        f"{path} is not a colloc-duck model, or is damaged. Write one with: {command('save_model', 'NAME', 'PATH')}"
    )
