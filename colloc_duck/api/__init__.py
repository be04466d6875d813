"""The one declaration of each operation, grouped by subject. `colloc_duck.Warehouse` has them all."""

from colloc_duck.api.annotation import Rounds
from colloc_duck.api.checking import Checks
from colloc_duck.api.corpora import Corpora
from colloc_duck.api.evaluation import Evaluations
from colloc_duck.api.lexicons import Lexicons
from colloc_duck.api.pairs import Pairs
from colloc_duck.api.ranking import Rankers
from colloc_duck.api.texts import Texts
from colloc_duck.api.trends import Changes
from colloc_duck.api.units import Units

__all__ = ["Changes", "Checks", "Corpora", "Evaluations", "Lexicons", "Pairs", "Rankers", "Rounds", "Texts", "Units"]
