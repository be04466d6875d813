"""The bundled demo."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING

from colloc_duck.api.evaluation import Evaluation
from colloc_duck.api.export import Export
from colloc_duck.api.loading import Loading

if TYPE_CHECKING:
    from colloc_duck.output.result import Result


class Demo(Loading, Export, Evaluation):
    def demo(self) -> Result:
        """Load the bundled corpus and gold standard as `demo`, and return the best collocations."""
        from colloc_duck.evaluation.gold import gold_names

        self.load(str(files("colloc_duck.demo") / "demo.conllu"), "demo", lang="en")
        with self.reading() as session:
            has_gold = "demo" in gold_names(session)
        if not has_gold:
            self.add_gold("demo", str(files("colloc_duck.demo") / "gold.csv"), corpus="demo", selection="all")
        return self.export("demo", top=5)
