"""An evaluation as the API returns it: one that can write its report."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from colloc_duck.evaluation.stored import EvaluationResult
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.guard import protecting

with lazy_imports():
    from colloc_duck.report.evaluation import write_report


class Evaluation(EvaluationResult):
    """The rows are those of the table `shown`, or else of the main one."""

    def __init__(self, name: str, tables: Mapping[str, Any], shown: str | None = None) -> None:
        super().__init__(name, tables)
        if shown:
            self._rows = self.table(shown).arrow()

    def write_report(self, page: str | PathLike[str] | None = None, figures: str | PathLike[str] | None = None) -> None:
        """Write the self-contained HTML page, and each figure as SVG, PDF and PNG into a folder."""
        with protecting(self.guard):
            write_report(self.name, self.tables, page, figures)
