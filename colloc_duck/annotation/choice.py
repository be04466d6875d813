"""Chooses the candidates of a new round."""

import json
import unicodedata
from dataclasses import asdict, dataclass, field

from colloc_duck.annotation.labels import COMPARISON, LABEL_SETS, Labels
from colloc_duck.annotation.rounds import Round, find_round, rounds, slug
from colloc_duck.errors import CollocError, counted
from colloc_duck.lookup.scope import names_left_out
from colloc_duck.ranking.models import find_scorer
from colloc_duck.ranking.trained import withhold_trained
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, clean_name, find_corpus
from colloc_duck.warehouse.families import find_relations
from colloc_duck.warehouse.rankings import COLLOCABILITY, Ranking, find_rankings
from colloc_duck.warehouse.session import Session

MAX_CANDIDATES = 250_000


@dataclass
class Choice:
    """The options that choose candidates. `top` makes the round a blind comparison of lists of that length."""

    corpus: list[str] = field(default_factory=list)
    relation: list[str] = field(default_factory=list)
    min_freq: int = 1
    headwords: list[str] = field(default_factory=list)
    sample: int | None = None
    pool: int | None = None
    measure: list[str] = field(default_factory=list)
    across_relations: bool = False
    marginals: str = "relation"
    model: str | None = None
    skip_judged: bool = False
    top: int | None = None
    min_collocates: int = 2
    seed: int = 0
    names: bool = False

    def __post_init__(self) -> None:
        self.headwords = sorted(unicodedata.normalize("NFC", word) for word in self.headwords)

    @property
    def selection(self) -> str:
        """What a gold made from the round may be trusted for: see evaluation/selection.py."""
        kinds = {
            "comparison": self.top,
            "active": self.model,
            "pooled": self.pool,
            "headwords": self.headwords,
            "threshold": self.min_freq > 1,
            "unknown": self.skip_judged,
            "random": self.sample,
        }
        return next((kind for kind, applies in kinds.items() if applies), "all")

    def check(self) -> None:
        if self.pool and (self.sample or self.model):
            raise CollocError(
                f"{option('pool')} takes whole n-best lists. Leave out {option('sample')} and {option('model')}."
            )
        if (self.measure or self.across_relations) and not (self.pool or self.top):
            raise CollocError(
                f"{option('measure')} and {option('across_relations')} describe n-best lists. "
                f"Give their length with {option('pool')}."
            )
        if self.model and not self.sample:
            raise CollocError(f"Say with {option('sample')} how many candidates the model is to choose.")


def open_round(session: Session, name: str, choice: Choice, labels: Labels | None) -> tuple[Round, list[str]]:
    """The round of this name, and notices. An existing round keeps its candidates."""
    name, known = clean_name(name, "round"), rounds(session)
    if round := known.get(name):
        _check_unchanged(round, choice, labels)
        return round, [f"Round {name} exists, and keeps its candidates."]
    if twins := [each for each in known if slug(each).casefold() == slug(name).casefold()]:
        raise CollocError(f"Rounds {name!r} and {twins[0]!r} would have the same file names. Choose another name.")
    choice.check()
    corpora = _corpora(session, choice)
    rankings = _rankings(session, choice, corpora)
    labels = COMPARISON if choice.top else labels or LABEL_SETS["garcia"]
    query = "select string_agg(first_id order by first_id) from coded.dropped_rounds where name_hash = md5($name)"
    options = asdict(choice) | {"predecessors": session.value(query, name=name)}
    values = options | {"round": name, "rankings": rankings}
    relations = [find_relations(session, corpus, choice.relation) if choice.relation else None for corpus in corpora]
    session.run("annotation/offered.sql", sources=list(zip(corpora, relations, strict=True)), **values)
    named = [
        session.value("annotation/choose_no_names.sql", **values | {"corpus": each})
        for each in corpora
        if not choice.names
    ]
    notices = names_left_out(sum(named)) + (withhold_trained(session, rankings) if choice.pool or choice.top else [])
    if choice.pool:
        session.run("annotation/pool.sql", **values)
    session.run("annotation/choose_lists.sql" if choice.top else "annotation/choose.sql", **values)
    session.run(
        "annotation/add_round.sql",
        round=name,
        selection=choice.selection,
        choice=json.dumps(options | {"rankings": [ranking.name for ranking in rankings]}),
        labels=list(labels),
        meanings=list(labels.values()),
        corpora=corpora,
    )
    return find_round(session, name), notices + _checked_size(session, name, choice)


def _check_unchanged(round: Round, choice: Choice, labels: Labels | None) -> None:
    """Options may be repeated or left out, but not changed: judgements belong to the candidates that went out."""
    usual = asdict(Choice())
    changed = [key for key, value in asdict(choice).items() if value not in (usual[key], round.choice.get(key))]
    changed += ["labels"] * (labels not in (None, round.labels))
    if changed or bool(choice.top) != round.is_comparison:
        what = f"with another {option(changed[0].replace('headwords', 'words'))}" if changed else "as a comparison"
        raise CollocError(f"Round {round.name!r} exists {what}. Give the new round a name of its own.")


def _corpora(session: Session, choice: Choice) -> list[Corpus]:
    corpora = list(dict.fromkeys(find_corpus(session, name) for name in choice.corpus or [None]))  # type: ignore[list-item]
    if len({corpus.language for corpus in corpora}) < len(corpora):
        listed = ", ".join(f"{corpus.name} ({corpus.language or 'no language'})" for corpus in corpora)
        raise CollocError(f"A round takes one corpus a language, but has {listed}. Give each a round of its own.")
    return corpora


def _rankings(session: Session, choice: Choice, corpora: list[Corpus]) -> list[Ranking]:
    if choice.model:
        return find_rankings(session, [(find_scorer(session, choice.model) or COLLOCABILITY).name], corpora)
    rankings = find_rankings(session, choice.measure, corpora) if choice.pool or choice.top else []
    if choice.top and len(rankings) != 2:
        raise CollocError(f"Name two different rankings to compare, as in: {option('measure', ['log_dice', 'mi'])}")
    return rankings


def _checked_size(session: Session, name: str, choice: Choice) -> list[str]:
    size = session.value("select count(*) from coded_rounds.candidates where round = $round", round=name)
    narrowing = f"{option('relation')}, {option('min_freq')}"
    if not size and choice.top:
        raise CollocError(
            f"No headword has {choice.min_collocates} collocates that the two rankings order differently. "
            f"Lower {option('min_collocates')} or {option('min_freq')}, "
            f"or check {option('words')} and {option('relation')}."
        )
    if not size:
        judged = ", or every one has been judged" * bool(choice.skip_judged)
        raise CollocError(f"There are no such candidates{judged}. Check {narrowing} and {option('words')}.")
    if size > MAX_CANDIDATES:
        raise CollocError(
            f"That is {size:,} candidates, and a round holds {MAX_CANDIDATES:,}. "
            f"Choose fewer with {narrowing}, {option('sample')} or {option('pool')}."
        )
    notices = []
    if choice.sample and size < choice.sample:
        notices.append(f"There are only {counted(size, 'candidate')} to choose from.")
    if choice.headwords and not (choice.sample or choice.pool):
        rows = session.rows("annotation/unknown_headwords.sql", round=name, headwords=choice.headwords)
        if missing := [word for (word,) in rows]:
            shown = ", ".join(missing[:10]) + ", ..." * (len(missing) > 10)
            notices.append(f"Found nothing for {counted(len(missing), 'headword')}: {shown}.")
    return notices
