"""Word vectors and learned rankers."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.narrowing import Where, narrowed
from colloc_duck.api.options import (
    BestOfRelation,
    CorpusName,
    Encoding,
    FileName,
    MinFreq,
    Names,
    Relations,
    Seed,
    WithNames,
    listed,
)
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    from colloc_duck.evaluation.lists import read_list
    from colloc_duck.evaluation.reference import gold_candidates
    from colloc_duck.lookup.scope import find_scope
    from colloc_duck.ranking.embedding import make_vectors
    from colloc_duck.ranking.explaining import explain_pair
    from colloc_duck.ranking.kinds import find_kind
    from colloc_duck.ranking.model_files import add_model, save_model
    from colloc_duck.ranking.models import drop_model, find_model, find_scorer, new_model_name, store_model
    from colloc_duck.ranking.ranked import rank_corpus, rank_list, ranking_of
    from colloc_duck.ranking.trained import hashed_labels
    from colloc_duck.ranking.training import train_model
    from colloc_duck.ranking.vectors import drop_embedding, store_vectors
    from colloc_duck.warehouse import templates

Model = Annotated[str | None, Option("collocability, or a trained model; by default the only one trained.")]
ModelName = Annotated[str, Argument("The model's name.")]
_MODELS = "select * exclude (space, program_version) from coded.models where model = coalesce($name, model) order by 1"
_EMBEDDINGS = "select * exclude (updated_at) from embeddings where embedding = coalesce($name, embedding) order by 1"


class Rankers(Base):
    heading = "Evaluate"

    @operation("embed")
    def embed(
        self,
        corpus: Annotated[Names, Option("Only this corpus's words.")] = None,
        gold: Annotated[Names, Option("Only this gold's words.")] = None,
        *,
        file: Annotated[FileName | None, Option("Read a .vec or word2vec .bin file.", "FILE")] = None,
        model: Annotated[
            FileName | None, Option("A sentence-transformers model, or spacy:NAME.", "NAME|FOLDER")
        ] = None,
        name: Annotated[str | None, Option("What to call the vectors.")] = None,
        candidates: Annotated[Any, Option("Only the words of this list, which is to be ranked.", "FILE")] = None,
        dimensions: Annotated[int, Option("fastText: the length of a vector.", least=2, most=4096)] = 100,
        epochs: Annotated[int, Option("fastText: the passes over the corpus.", least=1)] = 5,
        min_freq: Annotated[int, Option("fastText: rarer words are known by their spelling alone.", least=1)] = 5,
        seed: Seed = 0,
    ) -> Result:
        """Store word vectors for rankers. By default, train fastText on the corpora."""
        if file and model:
            raise CollocError(f"Give either {option('file')} or {option('model')}, not both.")
        rows = None if candidates is None else read_list([candidates], ["base", "collocate"], numbers=False)
        file, model = (os.fspath(source) if source else None for source in (file, model))
        training = {"dimensions": dimensions, "epochs": epochs, "min_freq": min_freq, "seed": seed}
        # The slow part holds no lock.
        with self.reading() as session:
            embedding, vectors, notices = make_vectors(
                session, name, listed(corpus), listed(gold), rows, file, model, **training
            )
        with self.writing() as session:
            store_vectors(session, embedding, vectors)
            return Result(session.table(_EMBEDDINGS, name=embedding.name), notices)

    @operation("vectors list")
    def embeddings(self) -> Result:
        """Show the sets of word vectors."""
        with self.reading() as session:
            return session.result(_EMBEDDINGS, name=None)

    @operation("vectors drop")
    def drop_embedding(self, name: Annotated[str, Argument("The vectors' name.")]) -> None:
        """Remove a set of word vectors that no model depends on."""
        with self.writing() as session:
            drop_embedding(session, name)

    @operation("train")
    def train(
        self,
        name: ModelName,
        gold: Annotated[Names, Option("A gold to learn from; all by default.")] = None,
        corpus: Annotated[Names, Option("A corpus to count in; by default, that of each gold's language.")] = None,
        *,
        kind: Annotated[str, Option("learned, svm_freq or svm_emb.", "KIND", flags=["--kind", "--ranker"])] = "learned",
        vectors: Annotated[
            str | None, Option("The vectors, or a+b for two; by default the newest.", "NAME|none")
        ] = None,
        seed: Seed = 0,
    ) -> Result:
        """Train a ranker on gold standards. Its name then works wherever a measure's does."""
        name = new_model_name(name)
        with self.reading() as session:
            chosen = find_kind(session, kind, vectors)
            golds = gold_candidates(session, listed(gold), listed(corpus), measures=[])
            model, numbers, notices = train_model(session, name, golds, chosen, seed)
            labels = hashed_labels(session, golds)
        with self.writing() as session:
            notices += store_model(session, model, numbers, labels)
            return Result(session.table(_MODELS, name=name), notices)

    @operation("rank")
    def rank(
        self,
        model: Model = None,
        corpus: CorpusName = None,
        *,
        where: Where = None,
        candidates: Annotated[Any, Option("Score this list of relation, base and collocate instead.", "FILE")] = None,
        relation: Relations = None,
        min_freq: MinFreq = 1,
        top: BestOfRelation = None,
        names: WithNames = False,
        encoding: Encoding = None,
        stream: bool = False,
    ) -> Result:
        """Score every pair of a corpus, or a list of candidates, with a model.

        In Python, `candidates` may also be a data frame, and `stream` fetches the rows as they are read.
        """
        with self.reading() as session:
            found = find_scorer(session, model)
            if candidates is not None:
                if where:
                    raise CollocError(f"{option('where')} applies to a corpus's pairs. For a list, name a subcorpus.")
                if min_freq > 1:
                    raise CollocError(f"{option('min_freq')} applies to a corpus. Every candidate of a list is scored.")
                rows = read_list([candidates], templates.LEMMA_KEY, encoding=encoding)
                name = str(candidates) if isinstance(candidates, str | Path) else "candidates"
                return rank_list(session, found, name, rows, listed(corpus), listed(relation), top)
            scope = find_scope(session, corpus, listed(relation), top=top, min_freq=min_freq, names=names)
            scope = narrowed(session, replace(scope, rankings=[ranking_of(found)]), where)
            notices = scope.notices(session)
            result = rank_corpus(session, found, scope)
            result.notices += notices
            return result if stream else result.fetched()

    @operation("explain")
    def explain(
        self,
        base: Annotated[str, Argument("The pair's base.")],
        collocate: Annotated[str, Argument("The pair's collocate.")],
        model: Model = None,
        corpus: CorpusName = None,
        *,
        relation: Relations = None,
    ) -> Result:
        """Say why a model scores a pair as it does."""
        with self.reading() as session:
            found, scope = find_scorer(session, model), find_scope(session, corpus, listed(relation))
            return explain_pair(session, found, scope.corpus, base, collocate, scope.relations)

    @operation("model list")
    def models(self) -> Result:
        """Show the trained models."""
        with self.reading() as session:
            return session.result(_MODELS, name=None)

    @operation("model save")
    def save_model(
        self, name: ModelName, path: Annotated[FileName, Argument("The Parquet file to write.", "FILE", is_output=True)]
    ) -> None:
        """Write a model to a file, for use in another warehouse."""
        with self.reading() as session:
            save_model(session, find_model(session, name), Path(path).expanduser())

    @operation("model add")
    def add_model(
        self,
        path: Annotated[FileName, Argument("A saved model.", "FILE")],
        name: Annotated[str | None, Option("Another name for the model.")] = None,
    ) -> Result:
        """Store a model from a file."""
        with self.writing(create=True) as session:
            model, notices = add_model(session, Path(path).expanduser(), name)
            return Result(session.table(_MODELS, name=model.name), notices)

    @operation("model drop")
    def drop_model(self, name: ModelName) -> None:
        """Remove a model."""
        with self.writing() as session:
            drop_model(session, find_model(session, name).name)
