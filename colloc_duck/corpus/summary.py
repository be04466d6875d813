"""What `load` and `count` report."""

from dataclasses import dataclass, field

from colloc_duck.errors import counted
from colloc_duck.grammars.model import Arc, Grammar
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.families import grammar_notices, stored_grammars
from colloc_duck.warehouse.session import Session

with lazy_imports():
    import pandas


@dataclass(repr=False)
class Summary:
    """A corpus after a load. `relations` has the distinct pairs and the occurrences of each relation or family."""

    corpus: str
    documents: int
    sentences: int
    tokens: int
    missing_lemmas: int
    grammars: list[str]
    relations: Result
    notices: list[str] = field(default_factory=list)

    def df(self) -> "pandas.DataFrame":
        """`relations` as a pandas frame."""
        return self.relations.df()

    def report(self) -> str:
        """The figures, without the notices."""
        sizes = f"{counted(self.documents, 'document')}, {counted(self.sentences, 'sentence')}"
        sizes += f", {counted(self.tokens, 'token')}"
        missing = counted(self.missing_lemmas, "missing lemma")
        missing += " (the lower-cased form stands in)" * bool(self.missing_lemmas)
        return f"Corpus {self.corpus}: {sizes}, {missing}.\nGrammar: {', '.join(self.grammars)}.\n\n{self.relations!r}"

    def __repr__(self) -> str:
        return "\n".join([self.report(), *self.notices])


def summarise(session: Session, name: str, notices: list[str]) -> Summary:
    """The summary of a corpus, with the reason if a grammar found nothing."""
    corpus = find_corpus(session, name)
    relations = session.result("corpus/summary.sql", corpus=corpus)
    grammars = stored_grammars(session, corpus)
    found = {row["relation"] for row in relations if row["pairs"]}
    for grammar in grammars:
        if not found & {relation.name for relation in grammar.relations}:
            tags, labels = session.rows("corpus/annotation_in_use.sql", corpus=corpus)[0]
            notices = [
                *notices,
                f"Grammar {grammar.name} found no pairs. {_why_empty(grammar, corpus.tokens, tags, labels)}",
            ]
    missing, invalid = session.rows("corpus/flaws.sql", corpus=corpus)[0]
    if invalid:
        notices = [*notices, f"Left out {counted(invalid, 'invalid sentence')}; see the view invalid_sentences."]
    notices = [*notices, *grammar_notices(session, corpus)]
    names = [grammar.name for grammar in grammars]
    return Summary(corpus.name, corpus.documents, corpus.sentences, corpus.tokens, missing, names, relations, notices)


def _why_empty(grammar: Grammar, tokens: int, tags: list[str] | None, labels: list[str] | None) -> str:
    if not tokens:
        return "The corpus has no tokens."
    wanted_tags = sorted({tag for condition in grammar.paired for tag in condition.upos})
    wanted_labels = sorted({label for arc in grammar.relations if isinstance(arc, Arc) for label in arc.deprel})
    reasons = []
    if wanted_labels and not labels:
        reasons.append(
            f"It needs dependencies, but the corpus has no heads and labels: try {option('grammar', 'tags')}."
        )
    elif wanted_labels:
        reasons.append(
            f"It looks for the labels {', '.join(wanted_labels)}; the corpus uses {', '.join(labels or [])}."
        )
    if wanted_tags:
        in_use = f"uses {', '.join(tags)}" if tags else "has no UD tags"
        reasons.append(f"It looks for the tags {', '.join(wanted_tags)}; the corpus {in_use}.")
    if labels and "NOUN" in (tags or []) and grammar.name != "tags":
        reasons.append(f"{option('grammar', 'tags')} needs no labels.")
    return " ".join([*reasons, f"Copy a grammar and change it to suit, then run: {command('count', grammar='FILE')}"])
