"""What a list can be ranked by. `sql/score/rankings.sql` turns a Ranking into SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from colloc_duck.errors import CollocError, unknown
from colloc_duck.lexicon.vocabulary import RELATIONS
from colloc_duck.voice import command
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.lexicons import require_lexicon
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.session import Session

DEFAULT_RANKING = "log_dice"
_COLUMNS = [
    *("all", "corpus", "relation", "base", "base_pos", "collocate", "collocate_pos", "documents", "expected"),
    *("base_frequency", "collocate_frequency", "sample_size", "ranked_by", "score", "label", "verdict"),
    "function",
]


@dataclass(frozen=True)
class Ranking:
    """An association measure or a model, which is trained or else `is_built_in`."""

    name: str
    is_model: bool = False
    is_built_in: bool = False


COLLOCABILITY = Ranking("collocability", is_model=True, is_built_in=True)


def find_rankings(
    session: Session, names: Sequence[str], corpora: Sequence[Corpus] = (), *, in_sql: bool = True
) -> list[Ranking]:
    """The rankings that a user names for some corpora, each once. `all` stands for every measure, the default first."""
    known = {name: Ranking(name) for name in measures()} | {COLLOCABILITY.name: COLLOCABILITY}
    # logDice, log-dice and LOG_DICE are all log_dice.
    loosely = {_loose(name): ranking for name, ranking in known.items()}
    kinds = dict(session.rows("select model, kind from coded.models"))
    known |= {name: Ranking(name, is_model=True) for name in kinds}
    loosely |= {_loose(name): known[name] for name in kinds}
    found = []
    for name in names or [DEFAULT_RANKING]:
        if name.lower() == "all":
            found += [Ranking(each) for each in [DEFAULT_RANKING, *measures()]]
        elif ranking := known.get(name) or loosely.get(_loose(normalize("NFC", name))):
            if in_sql and kinds.get(ranking.name, "learned") != "learned":
                raise CollocError(
                    f"{ranking.name} is of the kind {kinds[ranking.name]}, which SQL cannot apply. "
                    f"Use {command('rank', model=ranking.name)}, or train a model of the default kind."
                )
            found.append(ranking)
        else:
            raise unknown("measure", name, known)
    for corpus in corpora if COLLOCABILITY in found else ():
        require_rated(session, corpus)
    return list(dict.fromkeys(found))


def is_collocability(session: Session, name: str | None) -> bool:
    """Whether this name means the built-in model. One that was trained under that name keeps it."""
    return _loose(name or "") == COLLOCABILITY.name and find_rankings(session, [str(name)]) == [COLLOCABILITY]


def require_rated(session: Session, corpus: Corpus) -> None:
    """Refuse a corpus that the lexicon has nothing to say about."""
    subject = f"Corpus {corpus.name!r}"
    require_lexicon(session, corpus.language, subject)
    families = session.rows("select distinct family from {{ corpus }}.relations", corpus=corpus)
    unrated_notice([family for (family,) in families], subject)


def unrated_notice(relations: Sequence[str], subject: str) -> list[str]:
    """Which of these relations have no pattern in the lexicon. It is an error if none has one."""
    unrated = sorted(family for family in {name.partition(":")[0] for name in relations} if family not in RELATIONS)
    if unrated and not any(name.partition(":")[0] in RELATIONS for name in relations):
        raise CollocError(
            f"{subject} has only {', '.join(unrated)}, which the lexicon does not cover. "
            f"It covers the relations {', '.join(RELATIONS)}."
        )
    return [f"The lexicon does not cover {', '.join(unrated)}, so those pairs score near 0."] * bool(unrated)


def is_reserved(name: str) -> bool:
    """Whether a model of this name would be taken for a measure, or for another column of a ranked list."""
    return _loose(name) in map(_loose, [*measures(), COLLOCABILITY.name, *_COLUMNS])


def _loose(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")
