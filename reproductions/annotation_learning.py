"""Labels chosen by the ranker against labels chosen at random, with Garcia et al.'s gold as the annotator.

A third of the bases is held out. The rest of the candidates are labelled in rounds, of which the first is random.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
from comparison import print_table, run
from garcia import build

from colloc_duck.evaluation.metrics import RankedList
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.ranking.features import relations_of
from colloc_duck.ranking.folds import bases, headword_folds
from colloc_duck.ranking.kinds import Learner, find_kind
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import LEMMA_KEY

ROUND = 100
SIZES = {"the ranker": (500, 1000), "chance": (500, 1000, 2000)}
SEEDS = range(5)
# The order in which `annotate export --sample` draws, with --model and without.
DRAW = """
{% from "annotation/macros.sql" import informative, judged_pair, shuffled %}
{% set pair = judged_pair() %}
select place from unlabelled order by {{ informative("score", pair) if by_model else shuffled(pair) }} limit $size
"""


def simulate(session: Session, learner: Learner, pool: pa.Table, total: int, by: str, seed: int):
    """Yield which candidates have labels, and every candidate's score, at each of the sizes."""
    labelled, scores = np.zeros(total, bool), np.zeros(total)
    for size in range(ROUND, max(SIZES[by]) + 1, ROUND):
        places = pool["place"].to_numpy()
        unlabelled = pool.append_column("score", pa.array(scores[places])).filter(~labelled[places])
        by_model = by == "the ranker" and size > ROUND
        drawn = session.rows(DRAW, unlabelled=unlabelled, by_model=by_model, size=ROUND, seed=seed)
        labelled[[place for (place,) in drawn]] = True
        if by == "the ranker" or size in SIZES[by]:
            scores = learner.fit(labelled, seed).scores(np.ones(total, bool))
        if size in SIZES[by]:
            yield labelled, scores


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    with build(data, db).reading() as session:
        golds = gold_candidates(session, measures=[])
        examples, learner = find_kind(session, "learned:none").prepare(session, golds, relations_of(golds))
        labels = examples.labels
        rows = pa.concat_tables(gold.rows.select(["language", *LEMMA_KEY]) for gold in golds)
        rows = rows.append_column("place", pa.arange(0, len(rows)))
        split = next(headword_folds(examples.rows, bases(np.ones(len(rows), bool)), seed=0, count=3))
        pool, held_out = rows.filter(split.apart), rows.filter(split.tested[:, 0])
        lists = held_out.group_by(["language", "relation"], use_threads=False).aggregate([("place", "list")])
        cells = lists["place_list"].to_pylist()

        def macro_map(scores: np.ndarray) -> float:
            return np.mean([RankedList.of(scores[cell], labels[cell]).mean_average_precision() for cell in cells])

        runs = defaultdict(list)
        for seed in SEEDS:
            for by in SIZES:
                for labelled, scores in simulate(session, learner, pool, len(rows), by, seed):
                    runs[labelled.sum(), by].append((macro_map(scores), labels[labelled].sum()))
                    print(f"Seed {seed}, {labelled.sum():,} labels by {by}: {macro_map(scores):.4f}", file=sys.stderr)
        everything = learner.fit(split.apart, 0).scores(np.ones(len(rows), bool))
        runs[len(pool), "all"].append((macro_map(everything), labels[split.apart].sum()))
    table = []
    for (size, by), results in sorted(runs.items()):
        maps, positives = np.transpose(results)
        spread = f"{maps.min():.3f} to {maps.max():.3f}" if len(maps) > 1 else ""
        table.append([f"{size:,}", by, f"{maps.mean():.3f}", spread, f"{positives.mean():.0f}"])
    title = f"MAP on {len(held_out):,} held-out candidates, the mean of {len(cells)} lists and {len(SEEDS)} seeds"
    print_table(title, ["labels", "chosen by", "MAP", "range", "collocations found"], table)


if __name__ == "__main__":
    run(reproduce, __doc__)
