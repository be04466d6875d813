"""Word vectors and learned rankers."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.output.result import Result

_CANDIDATE = ("relation", "base", "collocate")
_MODELS = "select * exclude (space, program_version) from coded.models where model = coalesce($name, model) order by 1"
_EMBEDDINGS = "select * exclude (updated_at) from embeddings where embedding = coalesce($name, embedding) order by 1"


class Ranking(Base):
    def embed(
        self,
        corpus: Names = None,
        gold: Names = None,
        *,
        file: str | os.PathLike[str] | None = None,
        model: str | os.PathLike[str] | None = None,
        name: str | None = None,
        candidates: Any = None,
        dimensions: int = 100,
        epochs: int = 5,
        min_freq: int = 5,
        seed: int = 0,
    ) -> Result:
        """Store word vectors: from a word2vec `file`, a sentence-transformers `model`, or else by training fastText.

        They are for the words of the corpora, golds and `candidates` named; by default, of all corpora and golds.
        """
        from colloc_duck.evaluation.lists import read_list
        from colloc_duck.ranking.embedding import Request, make_vectors
        from colloc_duck.ranking.vectors import MAX_DIMENSIONS, store_vectors

        if file and model:
            raise CollocError("Give either --file or --model, not both.")
        at_least(1, epochs=epochs, min_freq=min_freq)
        at_least(0, seed=seed)
        if not 2 <= dimensions <= MAX_DIMENSIONS:
            raise CollocError(f"--dimensions is {dimensions}, but must be from 2 to {MAX_DIMENSIONS}.")
        request = Request(
            name,
            listed(corpus),
            listed(gold),
            None if candidates is None else read_list([candidates], _CANDIDATE[1:], numbers=False),
            os.fspath(file) if file else None,
            os.fspath(model) if model else None,
            {"dimensions": dimensions, "epochs": epochs, "min_freq": min_freq, "seed": seed},
        )
        # The slow part holds no lock.
        with self.reading() as session:
            embedding, vectors, notices = make_vectors(session, request)
        with self.writing() as session:
            store_vectors(session, embedding, vectors)
            result = session.result(_EMBEDDINGS, name=embedding.name)
        result.notices += notices
        return result

    def embeddings(self) -> Result:
        """One row for each set of word vectors."""
        with self.reading() as session:
            return session.result(_EMBEDDINGS, name=None)

    def drop_embedding(self, name: str) -> None:
        """Remove a set of word vectors that no model depends on."""
        from colloc_duck.ranking.vectors import drop_embedding

        with self.writing() as session:
            drop_embedding(session, name)

    def train(
        self,
        name: str,
        gold: Names = None,
        corpus: Names = None,
        *,
        kind: str = "learned",
        vectors: str | None = None,
        seed: int = 0,
    ) -> Result:
        """Train a model on these golds, or all, each counted in the corpus of its language. It replaces a namesake.

        `vectors` names an embedding, or is "none". By default the newest is used, if there is any.
        """
        from colloc_duck.evaluation.reference import gold_candidates
        from colloc_duck.ranking.kinds import find_kind
        from colloc_duck.ranking.models import new_model_name, store_model
        from colloc_duck.ranking.trained import hashed_labels
        from colloc_duck.ranking.training import train_model

        at_least(0, seed=seed)
        name = new_model_name(name)
        with self.reading() as session:
            chosen = find_kind(session, kind, vectors)
            golds = gold_candidates(session, listed(gold), listed(corpus), measures=[])
            model, numbers, notices = train_model(session, name, golds, chosen, seed)
            labels = hashed_labels(session, golds)
        with self.writing() as session:
            notices += store_model(session, model, numbers, labels)
            result = session.result(_MODELS, name=name)
        result.notices += notices
        return result

    def rank(
        self,
        model: str | None = None,
        corpus: str | None = None,
        *,
        candidates: Any = None,
        relation: Names = None,
        min_freq: int = 1,
        top: int | None = None,
        encoding: str | None = None,
        stream: bool = False,
    ) -> Result:
        """Every pair of a corpus with its `score`, the best first. `top` applies to each relation.

        `candidates` is a list to score instead: a file or a data frame with relation, base and collocate.
        """
        from colloc_duck.evaluation.lists import read_list
        from colloc_duck.ranking.models import find_model
        from colloc_duck.ranking.ranked import rank_corpus, rank_list
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import find_relations

        at_least(0, min_freq=min_freq, top=top)
        with self.reading() as session:
            found = find_model(session, model)
            if candidates is not None:
                if min_freq > 1:
                    raise CollocError("--min-freq applies to a corpus. Every candidate of a list is scored.")
                rows = read_list([candidates], _CANDIDATE, encoding=encoding)
                name = str(candidates) if isinstance(candidates, str | Path) else "candidates"
                return rank_list(session, found, name, rows, listed(corpus), listed(relation), top)
            ranked = find_corpus(session, corpus)
            relations = find_relations(session, ranked, listed(relation)) if relation else None
            result = rank_corpus(session, found, ranked, relations, min_freq, top)
            return result if stream else result.fetched()

    def explain(
        self, base: str, collocate: str, model: str | None = None, corpus: str | None = None, *, relation: Names = None
    ) -> Result:
        """Why a pair scored as it did: the terms that add up to its log odds, the largest first."""
        from colloc_duck.ranking.explaining import explain_pair
        from colloc_duck.ranking.models import find_model
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import find_relations

        with self.reading() as session:
            found, searched = find_model(session, model), find_corpus(session, corpus)
            relations = find_relations(session, searched, listed(relation)) if relation else None
            return explain_pair(session, found, searched, base, collocate, relations)

    def models(self) -> Result:
        """One row for each trained model."""
        with self.reading() as session:
            return session.result(_MODELS, name=None)

    def save_model(self, name: str, path: str | os.PathLike[str]) -> None:
        """Write a model to a Parquet file, for `add_model` in another warehouse."""
        from colloc_duck.ranking.model_files import save_model
        from colloc_duck.ranking.models import find_model

        with self.reading() as session:
            save_model(session, find_model(session, name), Path(path).expanduser())

    def add_model(self, path: str | os.PathLike[str], name: str | None = None) -> Result:
        """Store the model that `save_model` wrote, under its own name or another."""
        from colloc_duck.ranking.model_files import add_model

        with self.writing(create=True) as session:
            model, notices = add_model(session, Path(path).expanduser(), name)
            result = session.result(_MODELS, name=model.name)
        result.notices += notices
        return result

    def drop_model(self, name: str) -> None:
        """Remove a model."""
        from colloc_duck.ranking.models import drop_model, find_model

        with self.writing() as session:
            drop_model(session, find_model(session, name).name)
