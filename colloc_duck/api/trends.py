"""Change over time, and from group to group."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.narrowing import Where, narrowed
from colloc_duck.api.options import CorpusName, FileName, Measure, Relations, WithNames, listed
from colloc_duck.api.pairs import MEASURE, MIN_FREQ, TOP, Pos, Top
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.lookup import concordance as concordances
    from colloc_duck.lookup import trends as trending
    from colloc_duck.lookup.scope import find_scope
    from colloc_duck.report.trend_figures import save_plot


class Changes(Base):
    heading = "Look up"

    @operation("trends")
    def trends(
        self,
        word: Annotated[str | None, Argument("A lemma, or one of its forms.", label="Word")] = None,
        corpus: CorpusName = None,
        *,
        by: Annotated[str, Option("A metadata field, such as year or genre.", "FIELD", label="Divide by")],
        bin: Annotated[
            Any,
            Option(
                "Join numbers or years in bins this wide. Dates go by year, month or day.",
                "N|decade|month|day",
                label="Bins of",
            ),
        ] = None,
        pattern: Annotated[
            str | None, Option("Use only the part of each value that matches this.", "REGEX", label="Part of the value")
        ] = None,
        where: Where = None,
        pos: Pos = None,
        relation: Relations = None,
        measure: Measure = MEASURE,
        top: Top = TOP,
        min_freq: Annotated[
            int | None,
            Option(
                "Leave out what occurs less often: by default 2 in a part, and without a word 10 or one in a million.",
                label="Min. frequency",
            ),
        ] = None,
        names: WithNames = False,
        plot: Annotated[
            FileName | None, Option("Also draw a plot: .svg, .pdf or .png.", "FILE", is_output=True)
        ] = None,
        lines: "concordances.WantedLines | None" = None,
    ) -> "trending.Trends":
        """Show a word's collocates in each period or group.

        Without a word, show the collocations and words that rise and fall most.
        """
        division = trending.By(by, pattern, trending.find_bin(bin))
        if plot and Path(plot).suffix.lower() not in (".svg", ".pdf", ".png"):
            raise CollocError(f"{plot}: end the plot's name in .svg, .pdf or .png.")
        with self.reading() as session:
            scope = find_scope(session, corpus, listed(relation), [measure], top, names=names)
            scope = narrowed(session, scope, where, "headwords" if word else "pairs")
            usual = MIN_FREQ if word else max(10, scope.corpus.tokens // 1_000_000)
            scope = replace(scope, min_freq=usual if min_freq is None else min_freq)
            if lines:
                return trending.trend_lines(session, scope, word, pos, division, lines)  # type: ignore[return-value]
            if word:
                result = trending.collocate_trends(session, scope, word, pos, division)
            else:
                result = trending.changes(session, scope, pos, division)
        if plot:
            save_plot(result.course, Path(plot))
            result.notices.append(f"Wrote {plot}.")
        return result
