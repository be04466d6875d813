"""Which ranking wins, and whether the paired test bears that out."""

from collections.abc import Iterator

import pyarrow as pa

from colloc_duck.evaluation.rows import Row, partition, rows_where

LEVEL = 0.05


def headline_tests(tests: pa.Table) -> list[Row]:
    """The tests of macro MAP, or of each gold's ROC AUC per headword."""
    return rows_where(tests, level="overall", metric="map") + rows_where(tests, level="headwords", relation=None)


def verdicts(tests: pa.Table) -> Iterator[str]:
    for best, *others in partition(headline_tests(tests), "gold").values():
        figure = "macro MAP" if best["gold"] is None else f"ROC AUC per headword on {best['gold']}"
        verdict = (
            f"The best {figure} is {best['value']:.3f}, by {best['ranking']} "
            f"(95% interval {best['low']:.3f} to {best['high']:.3f})."
        )
        if twins := [row["ranking"] for row in others if row["against"] != best["ranking"]]:
            verdict += f" The same ranking is given by {abridged(twins)}."
        if close := [row["ranking"] for row in others if row["against"] == best["ranking"] and row["p_value"] >= LEVEL]:
            verdict += f" A paired test cannot tell it from {abridged(close)}."
        elif best["against"]:
            verdict += f" It beats the rest in paired tests (p = {best['p_value']:.3f} against {best['against']})."
        yield verdict


def abridged(names: list[str]) -> str:
    """The first few names, for a sentence."""
    return ", ".join(names[:6]) + (f" and {len(names) - 6} more" if len(names) > 6 else "")
