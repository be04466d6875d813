"""The gold standard that one round, or several, come to."""

from collections.abc import Sequence

import polars as pl

from colloc_duck.annotation.rounds import Round
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.gold import Gold
from colloc_duck.grammars.loader import parse_grammar
from colloc_duck.grammars.model import Grammar
from colloc_duck.warehouse.session import Session

_PAIR = ("language", "relation", "base", "collocate")
# A gold of several rounds is as biased as the worst of them.
_BY_BIAS = ("active", "pooled", "headwords", "threshold", "unknown", "random", "all")


def settled(session: Session, rounds: Sequence[Round], min_votes: int) -> tuple[pl.DataFrame, list[str]]:
    """The accepted and rejected pairs, and notices of what is left out."""
    names = [round.require_labels().name for round in rounds]
    rows = pl.DataFrame(session.table("annotation/settled.sql", rounds=names))
    voted = rows.filter(pl.col("is_final") | (pl.col("votes") >= min_votes))
    kept = voted.filter(pl.col("verdict") != "doubt")
    left_out = {
        "unjudged": session.value("annotation/unjudged.sql", rounds=names),
        f"with fewer than {min_votes} votes": len(rows) - len(voted),
        "in doubt (see annotate review)": len(voted) - len(kept),
    }
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
    if kept.is_empty():
        raise CollocError(f"No candidate of {', '.join(names)} is settled yet: {reasons}. Import the filled sheets.")
    notices = [f"Candidates left out: {reasons}."] if reasons else []
    alone = len(kept.filter(~pl.col("is_final"), votes=1))
    if alone and all(len(round.annotators) > 1 for round in rounds):
        notices.append(f"One vote alone settles {counted(alone, 'candidate')}. --min-votes leaves such candidates out.")
    return kept, notices


def round_gold(session: Session, rounds: Sequence[Round], min_votes: int) -> Gold:
    """A gold that is ready to store."""
    rows, notices = settled(session, rounds, min_votes)
    names = [round.name for round in rounds]
    query = "select distinct corpus from coded_rounds.candidates where list_contains($rounds, round)"
    corpora = [corpus for (corpus,) in session.rows(query, rounds=names)]
    first, *others = (grammars for round in rounds for grammars in round_grammars(session, round).values())
    selection = min((round.selection for round in rounds), key=_BY_BIAS.index)
    return Gold(
        rows.select(*_PAIR, label=pl.col("verdict") == "accepted", lexical_function="lexical_function").to_arrow(),
        selection=selection,
        grammars=first if all(other == first for other in others) else (),
        corpus=corpora[0] if len(corpora) == 1 else None,
        notices=notices,
    )


def round_grammars(session: Session, round: Round) -> dict[str | None, list[Grammar]]:
    """The grammars that each language's candidates were counted under."""
    grammars: dict[str | None, list[Grammar]] = {}
    query = "select language, grammar, definition from coded_rounds.grammars where round = $round order by rowid"
    for language, name, definition in session.rows(query, round=round.name):
        grammars.setdefault(language, []).append(parse_grammar(name, definition))
    return grammars
