"""The kinds of ranker, and how each is set up to learn from some golds."""

from collections.abc import Sequence
from dataclasses import dataclass

from colloc_duck.errors import CollocError, unknown
from colloc_duck.evaluation.candidates import GoldCandidates
from colloc_duck.ranking.features import Features, describe
from colloc_duck.ranking.learned import Learned
from colloc_duck.ranking.models import KINDS, LEARNED, SVM_EMB, SVM_FREQ, kind_in
from colloc_duck.ranking.svm import Svm
from colloc_duck.ranking.vectors import Embedding, find_embedding
from colloc_duck.voice import command
from colloc_duck.warehouse.session import Session

MAX_CANDIDATES = 500_000
Learner = Learned | Svm
"""Its `fit` learns from the labels where `train` is true, and looks at no other."""


@dataclass(frozen=True)
class Kind:
    """A kind of ranker, with the vectors that it uses."""

    name: str
    embedding: Embedding | None

    def prepare(
        self, session: Session, golds: Sequence[GoldCandidates], relations: Sequence[str]
    ) -> tuple[Features, Learner]:
        """The golds' features, and a learner that can be fitted to any part of them."""
        if (size := sum(len(gold.rows) for gold in golds)) > MAX_CANDIDATES:
            raise CollocError(
                f"There are {size:,} labelled candidates, but a ranker takes at most {MAX_CANDIDATES:,}. "
                "Use a random sample of them."
            )
        features = describe(session, golds, relations, self.embedding, word_features=self.name == LEARNED)
        return features, Learned(session, features, relations) if self.name == LEARNED else Svm(features)

    def count_notice(self, gold: GoldCandidates) -> list[str]:
        """What stands in for a corpus's counts, where there is none."""
        if gold.references or self.name == SVM_EMB:
            return []
        return [f"Without a corpus, {self.name} takes each word's frequency and partners from the list itself."]


def find_kind(session: Session, name: str, vectors: str | None = None) -> Kind:
    """The kind that a user names, as `learned` or with its vectors as `learned:minilm` or `learned:none`."""
    given, _, suffix = name.partition(":")
    if not (kind := kind_in(given)):
        raise unknown("kind of ranker", given, KINDS)
    embedding = None if kind == SVM_FREQ else find_embedding(session, suffix or vectors)
    if kind == SVM_EMB and embedding is None:
        raise CollocError(f"svm_emb learns from word vectors. Store some first with: {command('embed')}")
    return Kind(kind, embedding)
