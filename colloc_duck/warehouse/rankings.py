"""What a list can be ranked by. `sql/score/rankings.sql` turns a Ranking into SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from colloc_duck.errors import CollocError, unknown
from colloc_duck.voice import command
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.session import Session

DEFAULT_RANKING = "log_dice"
_COLUMNS = [
    *("all", "corpus", "relation", "base", "base_pos", "collocate", "collocate_pos", "documents", "expected"),
    *("base_frequency", "collocate_frequency", "sample_size", "ranked_by", "score", "label", "verdict"),
]


@dataclass(frozen=True)
class Ranking:
    """An association measure, or a trained model."""

    name: str
    is_model: bool = False


def find_rankings(session: Session, names: Sequence[str], *, in_sql: bool = True) -> list[Ranking]:
    """The rankings that a user names, each once. `all` stands for every measure, with the default one first."""
    known = {name: Ranking(name) for name in measures()}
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
    return list(dict.fromkeys(found))


def is_reserved(name: str) -> bool:
    """Whether a model of this name would be taken for a measure, or for another column of a ranked list."""
    return _loose(name) in map(_loose, [*measures(), *_COLUMNS])


def _loose(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")
