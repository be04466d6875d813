"""The outcome of a blind comparison of two rankings (Ljubešić, Logar and Kosem 2021)."""

from colloc_duck.annotation.rounds import Round
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.rows import Row
from colloc_duck.lazy import lazy_imports
from colloc_duck.voice import command
from colloc_duck.warehouse.session import Session

with lazy_imports():
    from scipy.stats import binomtest


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided p of a split at least this uneven, with ties left out."""
    return float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def tally(session: Session, round: Round) -> list[Row]:
    """One row for each language and relation, and one for all."""
    if not round.is_comparison:
        raise CollocError(
            f"Round {round.name!r} compares no rankings. Begin one that does with: {command('annotate_compare')}"
        )
    first, second = round.choice["rankings"]
    rows = session.table("annotation/tally.sql", round=round.name, first=first, second=second).to_pylist()
    if not rows[-1]["answers"]:
        cure = command("annotate_import", round.name, "FOLDER")
        raise CollocError(f"Round {round.name!r} has no answers yet. Import the filled sheets with: {cure}")
    for row in rows:
        headwords = {key: row.pop(key) for key in ("first_headwords", "second_headwords")}
        row["p_value"] = sign_test(row["first_better"], row["second_better"])
        row |= headwords | {"p_headwords": sign_test(*headwords.values())}
    return rows
