"""An evaluation as the API returns it: its tables, and their report."""

from os import PathLike
from pathlib import Path

from colloc_duck.evaluation.stored import Tables, table_name
from colloc_duck.evaluation.verdict import verdicts, with_marked_rankers
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.guard import protecting
from colloc_duck.output.replacing import replacing
from colloc_duck.output.result import Result

with lazy_imports():
    from colloc_duck.report.evaluation import report


class Evaluation(Result):
    """The rows of the table `shown`, or else of the main one. `tables` has them all, as Arrow tables."""

    def __init__(self, name: str, tables: Tables, shown: str | None = None) -> None:
        self.name, self.tables = name, tables
        notes = [": ".join(filter(None, note.values())) for note in tables["notes"].to_pylist()]
        rows = tables[shown] if shown else tables["headwords"] or tables["results"]
        super().__init__(rows, [*notes, *verdicts(with_marked_rankers(tables))])

    def table(self, name: str) -> Result:
        """Another of the evaluation's tables, such as `averages`."""
        return Result(self.tables[table_name(name)], self.notices).guarded(self.guard)

    def write_report(self, page: str | PathLike[str] | None = None, figures: str | PathLike[str] | None = None) -> None:
        """Write the self-contained HTML page, and each figure as SVG, PDF and PNG into a folder."""
        html, saved = report(self.name, self.tables, page=page is not None, figure_files=figures is not None)
        contents = {Path(figures or "", file): content for file, content in saved.items()}
        for path, content in (contents | ({Path(page): html.encode()} if page else {})).items():
            with protecting(self.guard), replacing(path) as draft:
                draft.write_bytes(content)
