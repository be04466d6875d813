"""Trained models in the warehouse."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from colloc_duck.errors import CollocError, unknown
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import clean_name
from colloc_duck.warehouse.rankings import is_collocability, is_reserved
from colloc_duck.warehouse.session import Session

LEARNED, SVM_FREQ, SVM_EMB = KINDS = ("learned", "svm_freq", "svm_emb")
ARRAYS = pa.schema(
    {"relation": pa.string(), "name": pa.string(), "shape": pa.list_(pa.int32()), "numbers": pa.list_(pa.float32())}
)
WEIGHTS = pa.schema(
    dict.fromkeys(["relation", "side", "family", "feature"], pa.string())
    | dict.fromkeys(["centre", "weight"], pa.float64())
)
Arrays = dict[str, dict[str, np.ndarray]]


@dataclass
class Numbers:
    """All that a model has learned: named weights, and for each relation some named arrays."""

    weights: pa.Table = field(default_factory=WEIGHTS.empty_table)
    arrays: Arrays = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    """A row of coded.models, which the view `models` describes."""

    name: str
    kind: str
    golds: list[str]
    relations: list[str]
    labels: int
    positives: int
    calibrated: bool
    from_corpus: bool
    vector_source: str | None
    space: str | None
    settings: str
    program_version: str


def models(session: Session) -> dict[str, Model]:
    return {row[0]: Model(*row) for row in session.rows("from coded.models order by model")}


def named_model(session: Session, name: str) -> Model | None:
    """The model of this name in any letter case, if there is one."""
    return {each.lower(): model for each, model in models(session).items()}.get(name.lower())


def kind_in(name: str) -> str | None:
    """The kind of ranker that a name such as `svm-emb:minilm` stands for, if any."""
    kind = name.lower().replace("-", "_").partition(":")[0]
    return kind if kind in KINDS else None


def find_model(session: Session, name: str | None) -> Model:
    """The model that a user means. Without a name, that is the only one."""
    if is_collocability(session, name):
        raise CollocError("collocability is built in, and no stored model. Every warehouse has it.")
    known = models(session)
    if not known:
        raise CollocError(f"{session.path} has no model yet. Train one with: {command('train', 'NAME')}")
    if name is None:
        if len(known) > 1:
            raise CollocError(f"There are several models: {', '.join(known)}. Name one with {option('model')}.")
        return next(iter(known.values()))
    if model := named_model(session, clean_name(name, "model")):
        return model
    raise unknown("model", name, known)


def find_scorer(session: Session, name: str | None) -> Model | None:
    """The same, but None for the built-in model."""
    return None if is_collocability(session, name) else find_model(session, name)


def new_model_name(name: str) -> str:
    """A name that cannot be mistaken for a measure, a column or a kind of ranker."""
    name = clean_name(name, "model")
    if is_reserved(name) or kind_in(name):
        raise CollocError(f"{name!r} is the name of a measure, a column or a kind of ranker. Give the model another.")
    return name


def store_model(session: Session, model: Model, numbers: Numbers, labels: pa.Table) -> list[str]:
    """Store a model in place of any of that name, and return notices. The end of the write applies it."""
    if replaced := named_model(session, model.name):
        drop_model(session, replaced.name)
    tables = {"new_weights": numbers.weights, "new_arrays": _flat(numbers.arrays), "new_labels": labels}
    session.run("ranking/store_model.sql", **vars(model), **tables)
    return [f"Replaced the model {replaced.name}."] if replaced else []


def drop_model(session: Session, name: str) -> None:
    for table in ("models", "model_labels", "model_weights", "model_arrays", "word_weights", "weighed"):
        session.run("delete from coded.{{ table }} where model = $name", table=table, name=name)
    session.compact = True


def stored_arrays(session: Session, model: Model) -> Arrays:
    query = "select * exclude (model) from coded.model_arrays where model = $name"
    return shaped(session.table(query, name=model.name))


def _flat(arrays: Arrays) -> pa.Table:
    rows = [
        (relation, name, numbers.shape, numbers.ravel())
        for relation, named in arrays.items()
        for name, numbers in named.items()
    ]
    return pa.table(list(zip(*rows, strict=True)), schema=ARRAYS) if rows else ARRAYS.empty_table()


def shaped(table: pa.Table) -> Arrays:
    """The arrays in a table with the schema ARRAYS."""
    arrays: Arrays = {}
    for row, numbers in zip(table.drop_columns("numbers").to_pylist(), table["numbers"], strict=True):
        arrays.setdefault(row["relation"], {})[row["name"]] = np.from_dlpack(numbers.values).reshape(row["shape"])
    return arrays
