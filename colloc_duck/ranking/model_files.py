"""A model as one Parquet file: a table of numbers, with its description as JSON in the metadata."""

import json
from dataclasses import asdict, replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from colloc_duck.errors import CollocError
from colloc_duck.output.replacing import replacing
from colloc_duck.ranking.models import ARRAYS, KINDS, WEIGHTS, Model, Numbers, new_model_name, shaped, store_model
from colloc_duck.ranking.scoring import missing_vectors
from colloc_duck.ranking.vectors import LARGEST_NUMBER, TRAINED, Embedding, embedding_in, embeddings, store_vectors
from colloc_duck.voice import command
from colloc_duck.warehouse.session import Session

FORMAT = 1
_KEY = b"colloc-duck model"
_LABELS = pa.schema({"pair": pa.uint64(), "label": pa.bool_()})
_VECTORS = pa.schema({"lemma": pa.string(), "pos": pa.string(), "vector": pa.list_(pa.float32())})


def save_model(session: Session, model: Model, path: Path) -> None:
    """Vectors that were trained in this warehouse go with the model, since they cannot be had elsewhere."""
    embedding = embedding_in(session, model.space)
    own = embedding.name if embedding and embedding.source.startswith(TRAINED) else None
    table = session.table("ranking/model_file.sql", model=model.name, embedding=own)
    table = table.replace_schema_metadata({_KEY: json.dumps({"format": FORMAT, "model": asdict(model)})})
    with replacing(path) as draft, draft.open("wb") as stream:
        pq.write_table(table, stream, compression="zstd", write_page_checksum=True)


def add_model(session: Session, path: Path, name: str | None) -> tuple[Model, list[str]]:
    """Store the model of a file, and return it with notices."""
    model, numbers, labels, vectors = _read(path)
    model = replace(model, name=new_model_name(model.name if name is None else name))
    notices = store_model(session, model, numbers, labels)
    session.run("ranking/recover_labels.sql")
    if model.space and model.vector_source and not embedding_in(session, model.space):
        if not len(vectors):
            notices.append(missing_vectors(model))
        else:
            taken = any(each.name == model.name for each in embeddings(session))
            own = f"{model.name}-{model.space}" if taken else model.name
            store_vectors(session, Embedding(own, model.vector_source, model.space, len(vectors["vector"][0])), vectors)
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
        # An older file has no labels.
        table = pa.concat_tables([file.read(), _LABELS.empty_table()], promote_options="default")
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
