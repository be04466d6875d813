"""Learned rankers on the golds of both papers: 5 folds grouped by headword, and the mean of three fold seeds."""

import argparse
import sys
import tempfile
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import garcia
import numpy as np
import pyarrow as pa
import slovene
from comparison import print_table

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.candidates import SIDES, GoldCandidates
from colloc_duck.evaluation.headwords import listed_headwords
from colloc_duck.evaluation.metrics import RankedList, roc_auc_by_group
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.ranking.validation import Trial, trial_of

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SEEDS = (0, 1, 2)
SLOVENE_MODEL = "spacy:sl_core_news_lg"
SLOVENE_RANKERS = ("learned:none", "learned:spacy", "learned:spacy+model", "svm_freq", "svm_emb:spacy")
RANKERS = {
    "garcia": ("learned:none", "learned:fasttext", "learned:model", "svm_freq", "svm_emb:model"),
    **dict.fromkeys(("kolos", "kas"), SLOVENE_RANKERS),
}
GOLDS = {"garcia": ["garcia_en", "garcia_pt", "garcia_es"], "kolos": ["kolos"], "kas": ["kas"]}
PUBLISHED = {
    "garcia": "best measure 0.243",
    "kolos": "svm_freq 0.577, svm_emb 0.710",
    "kas": "svm_freq 0.757, svm_emb 0.871",
}
Headwords = Callable[[pa.ChunkedArray], np.ndarray]


def every(words: pa.ChunkedArray) -> np.ndarray:
    return np.ones(len(words), bool)


def untouched(words: pa.ChunkedArray) -> np.ndarray:
    """The half of the headwords whose scores played no part in the ranker's design."""
    return np.array([zlib.crc32(word.encode()) % 2 == 1 for word in words.to_pylist()])


def macro_map(golds: Sequence[GoldCandidates], scores: Sequence[np.ndarray], among: Headwords) -> dict[str, float]:
    """MAP for each relation, averaged over the languages, and over all."""
    cells: dict[str, list[float]] = {}
    for gold, own in zip(golds, scores, strict=True):
        for relation in ("obj", "amod", "nmod"):
            rows = (gold.rows["relation"].to_numpy() == relation) & among(gold.rows["base"])
            cells.setdefault(relation, []).append(RankedList.of(own[rows], gold.labels[rows]).mean_average_precision())
    return {"overall": np.mean(list(cells.values()))} | {name: np.mean(values) for name, values in cells.items()}


def headword_auc(
    listed: np.ndarray, golds: Sequence[GoldCandidates], scores: Sequence[np.ndarray], among: Headwords
) -> dict[str, float]:
    """ROC AUC within each listed headword's list, weighted by candidates."""
    (gold,), (own,) = golds, scores
    relations = gold.rows["relation"].to_numpy()
    values, sizes = [], []
    for column, side in enumerate(SIDES):
        rows = listed[:, column] & np.isin(relations, list(slovene.PATTERNS)) & among(gold.rows[side])
        _, groups = np.unique((relations + "\t" + gold.rows[side].to_numpy())[rows], return_inverse=True)
        values.append(roc_auc_by_group(own[rows, column], gold.labels[rows], groups))
        sizes.append(np.bincount(groups))
    return {"overall": np.average(np.concatenate(values), weights=np.concatenate(sizes))}


def calibration_error(golds: Sequence[GoldCandidates], scores: Sequence[np.ndarray]) -> float:
    """The mean gap between score and share of collocations, over ten bands of the score weighted by candidates."""
    predicted, labels = np.concatenate(scores), np.concatenate([gold.labels for gold in golds])
    return np.abs(np.bincount((predicted * 10).astype(int), predicted - labels)).sum() / len(labels)


def needed_scores(trial: Trial) -> list[np.ndarray]:
    """Figures per headword need no score for a candidate that is in no headword's list."""
    if trial.per_headword:
        trial.folds = [fold for fold in trial.folds if (fold.tested & trial.heads).any()]
    return trial.scores()


def figures(warehouse: Warehouse, name: str, ranker: str, seeds: Sequence[int]) -> dict[str, str]:
    per_headword = name != "garcia"
    with warehouse.reading() as session:
        golds = gold_candidates(session, GOLDS[name], measures=[])
        metric = partial(headword_auc, listed_headwords(golds[0].rows)) if per_headword else macro_map
        runs = [needed_scores(trial_of(session, golds, ranker, per_headword, seed)) for seed in seeds]
    results = [metric(golds, scores, every) for scores in runs]
    row = {"ranker": ranker} | {column: f"{np.mean([each[column] for each in results]):.3f}" for column in results[0]}
    row["seeds"] = " ".join(f"{each['overall']:.3f}" for each in results)
    row["untouched half"] = f"{np.mean([metric(golds, scores, untouched)['overall'] for scores in runs]):.3f}"
    if not per_headword:
        error = np.mean([calibration_error(golds, scores) for scores in runs]) if "learned" in ranker else None
        row["calibration error"] = "" if error is None else f"{error:.3f}"
    print(name, *row.values(), file=sys.stderr)
    return row


def reproduce(options: argparse.Namespace, folder: Path) -> None:
    for name in options.gold or GOLDS:
        db = folder / f"{name}.duckdb"
        warehouse = garcia.build(options.data, db) if name == "garcia" else slovene.build(options.data, db, True)
        rankers = [ranker for ranker in RANKERS[name] if ranker in (options.ranker or [ranker])]
        sets = {each for ranker in rankers for each in ranker.partition(":")[2].split("+")}
        for called, model in (("model", options.model), ("spacy", SLOVENE_MODEL)):
            if called in sets:
                warehouse.embed(gold=GOLDS[name], model=model, name=called)
        if "fasttext" in sets:
            Warehouse(db, threads=1).embed(epochs=10, min_freq=3)
        if not (rows := [figures(warehouse, name, ranker, options.seed or SEEDS) for ranker in rankers]):
            continue
        title = f"{name}: {'macro MAP' if name == 'garcia' else 'ROC AUC per headword'} (published: {PUBLISHED[name]})"
        print_table(title, list(rows[0]), [list(row.values()) for row in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rankers = sorted({ranker for own in RANKERS.values() for ranker in own})
    parser.add_argument("data", type=Path, help="the data folder; see reproductions/README.md")
    parser.add_argument("--gold", choices=list(GOLDS), action="append", help="only this gold")
    parser.add_argument("--ranker", choices=rankers, action="append", help="model and spacy need a download")
    parser.add_argument("--model", default=MODEL, help="the sentence-transformers model or folder")
    parser.add_argument("--seed", type=int, action="append", help="only this seed of the folds")
    parser.add_argument("--keep", type=Path, help="keep the warehouses in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            reproduce(options, options.keep or Path(folder))
        except CollocError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
