"""A gold standard's candidates, with all that is known about them before they are ranked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

TWO_SIDED = ("log_likelihood", "simple_ll", "chi_squared", "chi_squared_yates")
SIDES = ("base", "collocate")


@dataclass
class GoldCandidates:
    """One gold's candidates, in an order that does not depend on its source file. Arrays follow `rows`."""

    gold: str
    selection: str
    """How the candidates were chosen: a key of `selection.SELECTIONS`."""
    rows: pa.Table
    """language, relation, base, base_pos, collocate, collocate_pos, headword, label, lexical_function, then the
    reference `corpus` and its four counts. Whatever is not known is null; an unseen pair has frequency 0."""
    measures: dict[str, np.ndarray] = field(default_factory=dict)
    """Each association measure in the reference corpus, NaN for unseen pairs. Empty without a corpus."""
    columns: dict[str, np.ndarray] = field(default_factory=dict)
    """A labelled list's own numeric columns, NaN where empty."""
    notes: list[str] = field(default_factory=list)
    """What a reader of the results must know: biases, sentences left out, the share unseen."""
    references: dict[str, str] = field(default_factory=dict)
    """For each corpus in `rows`, a temporary table or view like `pairs`, without the sentences of the gold."""
    missing_reference: str | None = None
    """Why no corpus could score the gold, with the cure."""

    @property
    def labels(self) -> np.ndarray:
        return self.rows["label"].to_numpy()

    @property
    def fair(self) -> bool:
        """Whether the share of positives is that among all candidates."""
        return self.selection in ("all", "random")

    def showing(self, measures: Sequence[str], unsigned: bool) -> GoldCandidates:
        """The gold with only these measures, and if `unsigned`, the two-sided ones without their sign too."""
        shown = {name: self.measures[name] for name in measures if name in self.measures}
        if unsigned:
            shown |= {f"{name}_unsigned": np.abs(shown[name]) for name in TWO_SIDED if name in shown}
        return replace(self, measures=shown)

    def keeping(self, chosen: np.ndarray) -> GoldCandidates:
        """The gold with only the candidates where `chosen` is true."""
        return replace(
            self,
            rows=self.rows.filter(chosen),
            measures={name: values[chosen] for name, values in self.measures.items()},
            columns={name: values[chosen] for name, values in self.columns.items()},
        )

    def note(self, *notes: str) -> None:
        """Add the notes that the gold does not have yet."""
        self.notes += [note for note in notes if note not in self.notes]

    def rankings(self) -> dict[str, np.ndarray]:
        """The list's own columns and the measures. A measure whose name a column has taken is `corpus_NAME`."""
        taken = {name.lower() for name in self.columns}
        return self.columns | {f"corpus_{name}" if name in taken else name: v for name, v in self.measures.items()}

    def frequencies(self) -> np.ndarray | None:
        """The reference corpus's frequencies, or else the list's own."""
        if self.references:
            return self.rows["frequency"].cast(pa.float64()).to_numpy()
        return self.column("frequency", "freq", "f", "count")

    def column(self, *names: str) -> np.ndarray | None:
        """The first of these that the list has, in any letter case."""
        columns = {name.lower(): values for name, values in self.columns.items()}
        return next((columns[name] for name in names if name in columns), None)
