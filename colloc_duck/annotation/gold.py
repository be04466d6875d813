"""The gold standard that one round, or several, come to."""

from collections.abc import Sequence

import pyarrow as pa

from colloc_duck.annotation.rounds import Round
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.gold import Gold, store_gold
from colloc_duck.evaluation.rows import with_columns
from colloc_duck.grammars.loader import parse_grammar
from colloc_duck.grammars.model import Grammar
from colloc_duck.output.result import Result
from colloc_duck.voice import command, option
from colloc_duck.warehouse.session import Session

# A gold of several rounds is as biased as the worst of them.
_BY_BIAS = ("active", "pooled", "headwords", "threshold", "unknown", "random", "all")


def settled(session: Session, rounds: Sequence[Round], min_votes: int) -> tuple[pa.Table, list[str]]:
    """The labelled list of accepted and rejected pairs, and notices of what is left out."""
    names = [round.name for round in rounds]
    rows = session.table("annotation/settled.sql", rounds=names, min_votes=min_votes)
    ((too_few, in_doubt, one_vote),) = session.rows("annotation/unsettled.sql", rounds=names, min_votes=min_votes)
    left_out = {
        "unjudged": session.value("annotation/unjudged.sql", rounds=names),
        f"with fewer than {min_votes} votes": too_few,
        f"in doubt (see {command('annotate_review')})": in_doubt,
    }
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items() if count)
    if not len(rows):
        raise CollocError(f"No candidate of {', '.join(names)} is settled yet: {reasons}. Import the filled sheets.")
    notices = [f"Candidates left out: {reasons}."] if reasons else []
    if one_vote and all(len(round.annotators) > 1 for round in rounds):
        cure = f"{option('min_votes')} leaves such candidates out."
        notices.append(f"One vote alone settles {counted(one_vote, 'candidate')}. {cure}")
    return rows, notices


def store_rounds(session: Session, rounds: Sequence[Round], name: str | None, min_votes: int) -> Result:
    """Store the labelled list as a gold, by default under the last round's name, and return it."""
    rows, notices = settled(session, rounds, min_votes)
    names = [round.name for round in rounds]
    query = "select distinct corpus from coded_rounds.candidates where list_contains($rounds, round)"
    corpora = [corpus for (corpus,) in session.rows(query, rounds=names)]
    first, *others = (grammars for round in rounds for grammars in round_grammars(session, round).values())
    gold = Gold(
        with_columns(rows, label=rows["label"].cast(pa.bool_())),
        selection=min((round.selection for round in rounds), key=_BY_BIAS.index),
        grammars=first if all(other == first for other in others) else (),
        corpus=corpora[0] if len(corpora) == 1 else None,
        notices=notices,
    )
    name = names[-1] if name is None else name
    size = f"{counted(len(rows), 'candidate')}, with {counted(sum(rows['label'].to_pylist()), 'collocation')}"
    return Result(rows, [*store_gold(session, name, gold), f"Stored the gold {name}: {size}."])


def round_grammars(session: Session, round: Round) -> dict[str | None, list[Grammar]]:
    """The grammars that each language's candidates were counted under."""
    grammars: dict[str | None, list[Grammar]] = {}
    query = "select language, grammar, definition from coded_rounds.grammars where round = $round order by rowid"
    for language, name, definition in session.rows(query, round=round.name):
        grammars.setdefault(language, []).append(parse_grammar(name, definition))
    return grammars
