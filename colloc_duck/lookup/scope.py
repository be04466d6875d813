"""Which pairs a look-up is about, and how it ranks them. `sql/score/scope.sql` turns this into conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from colloc_duck.errors import CollocError, counted
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, find_corpus
from colloc_duck.warehouse.families import find_relations
from colloc_duck.warehouse.rankings import Ranking, find_rankings
from colloc_duck.warehouse.session import Session

_ALL = 2**31  # More would overflow in SQL.


@dataclass(frozen=True)
class Verdicts:
    """Whether annotators' verdicts `exist` for a corpus's language, and which pairs they leave out."""

    exist: bool = False
    hide_rejected: bool = False
    accepted_only: bool = False


@dataclass(frozen=True)
class Scope:
    """`relations` are codes, or None for all. The first of `rankings` gives the order. `names` lets names in."""

    corpus: Corpus
    relations: list[int] | None
    rankings: list[Ranking]
    verdicts: Verdicts
    top: int | None
    min_freq: int
    min_docs: int
    names: bool = False

    @property
    def values(self) -> dict[str, Any]:
        """For a template."""
        return vars(self)

    @property
    def threshold(self) -> str:
        """How seldom the pairs were seen that are left out."""
        rare = "only once" if self.min_freq == 2 else f"fewer than {self.min_freq} times"
        return " or ".join(
            [rare] * (self.min_freq > 1) + [f"in fewer than {self.min_docs} documents"] * (self.min_docs > 1)
        )

    def require_measures(self, subject: str) -> None:
        """Refuse a model for a `subject` that has no relation."""
        if models := [each.name for each in self.rankings if each.is_model]:
            raise CollocError(f"{models[0]} is a model, which ranks pairs in relations. Name a measure for {subject}.")

    def left_out(self, count: int, noun: str = "pair") -> list[str]:
        """The notice of what the thresholds have hidden, if anything."""
        raised = " and ".join(option(name) for name in ("min_freq", "min_docs") if getattr(self, name) > 1)
        return [f"Left out {counted(count, noun)} seen {self.threshold}; see {raised}."] * bool(count)

    def notices(self, session: Session, headwords: Sequence[int] = ()) -> list[str]:
        """What a list of the corpus's pairs, or of some headwords' pairs, leaves out."""
        ((rare, named),) = session.rows("score/hidden.sql", headwords=headwords, **self.values)
        return self.left_out(rare) + names_left_out(named)


def names_left_out(count: int) -> list[str]:
    """The notice of the pairs that are hidden for having a name, if any."""
    return [f"Left out {counted(count, 'pair')} with a name; see {option('names', True)}."] * bool(count)


def find_scope(
    session: Session,
    corpus: str | None,
    relations: Sequence[str] = (),
    measures: Sequence[str] = (),
    top: int | None = None,
    min_freq: int = 1,
    min_docs: int = 1,
    judged: tuple[bool, bool] | None = None,
    names: bool = False,
) -> Scope:
    """What a user asked for. A look-up that shows verdicts passes `hide_rejected, accepted_only` as `judged`."""
    found = find_corpus(session, corpus)
    return Scope(
        found,
        find_relations(session, found, relations) if relations else None,
        find_rankings(session, measures, [found]),
        _find_verdicts(session, found, *judged) if judged else Verdicts(),
        top and min(top, _ALL),
        min_freq,
        min_docs,
        names,
    )


def _find_verdicts(session: Session, corpus: Corpus, hide_rejected: bool, accepted_only: bool) -> Verdicts:
    query = "select true from verdicts where language is not distinct from $code limit 1"
    exist = bool(session.value(query, code=corpus.language))
    if accepted_only and not exist:
        raise CollocError(
            f"No pair has been judged in the language of corpus {corpus.name!r}, so {option('accepted_only')} would "
            "leave nothing. Import an annotation round first."
        )
    return Verdicts(exist, hide_rejected, accepted_only)
