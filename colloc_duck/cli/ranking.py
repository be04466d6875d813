"""Commands for word vectors and learned rankers."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colloc_duck.api import Warehouse
from colloc_duck.cli.options import Corpus, Encoding, MinFreq, Relations, Seed, command, notify

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

app = typer.Typer()
models = typer.Typer(no_args_is_help=True, help="List, save, add and drop trained models.")
vectors = typer.Typer(no_args_is_help=True, help="List and drop word vectors.")

Model = Annotated[str | None, typer.Option("--model", metavar="NAME", help="The model. Optional if there is only one.")]
Name = Annotated[str, typer.Argument(metavar="NAME")]


@command(app)
def embed(
    warehouse: Warehouse,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Read a .vec or word2vec .bin file.")
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="Encode with a sentence-transformers model.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What to call the vectors.")] = None,
    corpus: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this corpus. May be repeated.")] = None,
    gold: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this gold's words. May be repeated.")
    ] = None,
    candidates: Annotated[Path | None, typer.Option(metavar="FILE", help="The words of a list to be ranked.")] = None,
    dimensions: Annotated[int, typer.Option(metavar="N", help="fastText: the length of a vector.")] = 100,
    epochs: Annotated[int, typer.Option(metavar="N", help="fastText: the passes over the corpus.")] = 5,
    min_freq: Annotated[int, typer.Option(metavar="N", help="fastText: rarer words are known by spelling alone.")] = 5,
    seed: Seed = 0,
) -> "Result":
    """Store word vectors for rankers. By default, train fastText on the corpora."""
    return warehouse.embed(
        corpus,
        gold,
        file=file,
        model=model,
        name=name,
        candidates=candidates,
        dimensions=dimensions,
        epochs=epochs,
        min_freq=min_freq,
        seed=seed,
    )


@command(app)
def train(
    warehouse: Warehouse,
    name: Name,
    gold: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A gold to learn from; all by default. May be repeated.")
    ] = None,
    corpus: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A corpus to count in; by default, each gold's language's.")
    ] = None,
    kind: Annotated[
        str, typer.Option("--kind", "--ranker", metavar="KIND", help="learned, svm_freq or svm_emb.")
    ] = "learned",
    vectors: Annotated[
        str | None, typer.Option(metavar="NAME|none", help="The word vectors; by default the newest, if any.")
    ] = None,
    seed: Seed = 0,
) -> "Result":
    """Train a ranker on gold standards. Its name then works wherever a measure's does."""
    return warehouse.train(name, gold, corpus, kind=kind, vectors=vectors, seed=seed)


@command(app)
def rank(
    warehouse: Warehouse,
    model: Model = None,
    corpus: Corpus = None,
    candidates: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score this list of relation, base and collocate instead.")
    ] = None,
    relation: Relations = None,
    min_freq: MinFreq = 1,
    top: Annotated[int | None, typer.Option(metavar="N", help="Only the best N of each relation.")] = None,
    encoding: Encoding = None,
) -> "Result":
    """Score every pair of a corpus, or a list of candidates, with a trained model."""
    return warehouse.rank(
        model,
        corpus,
        candidates=candidates,
        relation=relation,
        min_freq=min_freq,
        top=top,
        encoding=encoding,
        stream=True,
    )


@command(app)
def explain(
    warehouse: Warehouse,
    base: str,
    collocate: str,
    model: Model = None,
    corpus: Corpus = None,
    relation: Relations = None,
) -> "Result":
    """Say why a model scores a pair as it does."""
    return warehouse.explain(base, collocate, model, corpus, relation=relation)


@command(models, "list")
def list_models(warehouse: Warehouse) -> "Result":
    """Show the trained models."""
    return warehouse.models()


@command(models, "save", rows=False)
def save_model(warehouse: Warehouse, name: Name, file: Path) -> None:
    """Write a model to a Parquet file, for use in another warehouse."""
    warehouse.save_model(name, file)
    notify([f"Saved the model {name} in {file}."])


@command(models, "add")
def add_model(
    warehouse: Warehouse,
    file: Path,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Another name for the model.")] = None,
) -> "Result":
    """Store a model that `model save` wrote."""
    return warehouse.add_model(file, name)


@command(models, "drop", rows=False)
def drop_model(warehouse: Warehouse, name: Name) -> None:
    """Remove a model."""
    warehouse.drop_model(name)
    notify([f"Dropped the model {name}."])


@command(vectors, "list")
def list_vectors(warehouse: Warehouse) -> "Result":
    """Show the sets of word vectors."""
    return warehouse.embeddings()


@command(vectors, "drop", rows=False)
def drop_vectors(warehouse: Warehouse, name: Name) -> None:
    """Remove a set of word vectors."""
    warehouse.drop_embedding(name)
    notify([f"Dropped the vectors {name}."])


app.add_typer(models, name="model")
app.add_typer(vectors, name="vectors")
