"""Terms on ACTER (Rigouts Terryn et al. 2020). Each domain is ranked with weights that were set on the other two.

It then prints colloc_duck/grammars/terms/weights.toml, as set on all three.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from comparison import data_file, print_table, run
from sklearn.linear_model import LogisticRegression

from colloc_duck import Warehouse
from colloc_duck.grammars.term_patterns import load_patterns
from colloc_duck.lookup.scope import find_scope
from colloc_duck.lookup.terms import describe_candidates
from colloc_duck.warehouse.corpora import find_corpus
from colloc_duck.warehouse.session import Session

DOMAINS = ["corp", "equi", "wind"]
PARSERS = {"en": "spacy:en_core_web_sm", "fr": "spacy:fr_core_news_md"}
REFERENCES = {
    "en": [f"corpora/en/en_{name}.conllu.gz" for name in ("ewt", "gum", "lines")],
    "fr": ["languages/fr_sequoia.conllu.gz"],
}
HEADING = """\
# What each feature of sql/units/term_features.sql adds to the score of [a single word, a longer term].
# reproductions/acter.py sets these weights on the three domains of ACTER. A language without its own has the default.
"""
Weights = dict[str, list[float]]


@dataclass
class Domain:
    """The candidates of one corpus, with their features."""

    features: pd.DataFrame
    is_term: np.ndarray
    gold_size: int

    def f1(self, weights: Weights) -> float:
        """Cut at the gold's length, precision, recall and F1 are the same."""
        word, phrase = (self.features[list(weights)].to_numpy() @ np.array(list(weights.values()))).T
        scores = np.where(self.features["length"] > 1, phrase, word)
        return self.is_term[np.argsort(-scores, kind="stable")[: self.gold_size]].sum() / self.gold_size

    def without_rare_names(self) -> "Domain":
        """ACTER lists every name. In another language, those that occur once would then head the list."""
        is_rare_name = (self.features["name"] >= 0.5) & (self.features["frequency"] == np.log(1))
        return replace(self, is_term=self.is_term & ~is_rare_name.to_numpy())


def describe(session: Session, data: Path, language: str, domain: str, has_reference: bool) -> Domain:
    scope = find_scope(session, f"{language}_{domain}")
    reference = find_corpus(session, language) if has_reference else None
    values = describe_candidates(session, scope, reference, load_patterns(None, language), "form")
    # Without weights, the rows come by frequency and then by their items.
    wordings = session.table("units/term_rows.sql", weights={}, multiword=False, **values)["term"].to_pylist()
    query = "select f.* exclude (candidate) from term_features f join term_counts c using (candidate)"
    features = session.table(f"{query} order by c.frequency desc, c.items").to_pandas().astype(float)
    lines = data_file(data, f"gold/acter/{language}_{domain}.tsv").read_text("utf-8").splitlines()
    gold = {line.split("\t")[0] for line in lines}
    is_term = np.array([term.lower() in gold for term in wordings])
    return Domain(features.loc[:, features.any()], is_term, len(gold))


def fit(domains: list[Domain]) -> Weights:
    """A logistic regression on standardised features for single words, and another for longer terms."""
    features = pd.concat([each.features for each in domains]).drop(columns="constant").fillna(0)
    is_term, columns = np.concatenate([each.is_term for each in domains]), []
    for kind in (features["length"] <= 1, features["length"] > 1):
        mean, spread = features[kind].mean(), features[kind].std().clip(lower=0.01)
        model = LogisticRegression(C=0.1, max_iter=1000).fit((features[kind] - mean) / spread, is_term[kind])
        slopes = model.coef_[0] / spread
        columns.append([model.intercept_[0] - slopes @ mean, *slopes])
    return dict(zip(["constant", *features], np.round(columns, 3).T.tolist(), strict=True))


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    warehouse, rows, shipped = Warehouse(db), [], [HEADING]
    for language, parser in PARSERS.items():
        warehouse.load([data_file(data, name) for name in REFERENCES[language]], language, lang=language)
        for name in (f"{language}_{domain}" for domain in DOMAINS):
            warehouse.load(data_file(data, f"gold/acter/{name}"), name, lang=language, parser=parser)
    for mode, has_reference in {"with_reference": True, "alone": False}.items():
        with warehouse.reading() as session:
            found = {
                (language, domain): describe(session, data, language, domain, has_reference)
                for language in PARSERS
                for domain in DOMAINS
            }
        for language in PARSERS:
            figures = [
                found[language, test].f1(fit([found[language, domain] for domain in DOMAINS if domain != test]))
                for test in DOMAINS
            ]
            rows.append([language, mode, *(f"{figure:.3f}" for figure in [*figures, np.mean(figures)])])
        tables = {language: [found[language, domain] for domain in DOMAINS] for language in PARSERS}
        for table, domains in (tables | {"default": [each.without_rare_names() for each in found.values()]}).items():
            lines = [f"{name} = {pair}\n" for name, pair in fit(domains).items()]
            shipped.append("".join([f"[{table}.{mode}]\n", *lines]))
    print_table("F1 on the domain that was held out", ["language", "reference", *DOMAINS, "mean"], rows)
    print("\n" + "\n".join(shipped), end="")


if __name__ == "__main__":
    run(reproduce, __doc__)
