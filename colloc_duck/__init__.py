"""Collocations from parsed corpora, in DuckDB."""

from pathlib import Path

from colloc_duck import api
from colloc_duck.api.declaration import operation
from colloc_duck.dashboard.operation import Dashboard
from colloc_duck.errors import CollocError
from colloc_duck.output.result import Result
from colloc_duck.version import __version__

__all__ = ["CollocError", "Result", "Warehouse", "__version__"]


class Warehouse(
    api.Corpora,
    api.Pairs,
    api.Texts,
    api.Units,
    api.Changes,
    api.Checks,
    Dashboard,
    api.Evaluations,
    api.Rankers,
    api.Lexicons,
    api.Rounds,
):
    """A colloc-duck warehouse: `Warehouse("news.duckdb").load("news/")`, then `.export().df()`."""

    heading = api.Corpora.heading

    @operation("demo")
    def demo(self) -> Result:
        """Load the bundled corpus and gold standard, and show the best pairs by logDice, with their collocability."""
        folder = Path(__file__).parent / "demo"
        self.load(folder / "demo.conllu", "demo", lang="en")
        if "demo" not in {row["gold"] for row in self.golds()}:
            self.add_gold("demo", folder / "gold.csv", corpus="demo", selection="all")
        return self.export("demo", measure=["log_dice", "collocability"], top=5)
