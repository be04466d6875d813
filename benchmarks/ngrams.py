"""The 3- to 5-grams of a loaded corpus, beside NLTK and scikit-learn, which read its file."""

from functools import partial

from bench import Bench, M, label
from timing import run, shown, side_by_side, table

PEERS = {"NLTK": "nltk_ngrams", "CountVectorizer": "sklearn_ngrams"}
LISTS = {"the first 100": [], "all that occur 5 times": ["--all"]}


def against_peers(bench: Bench) -> None:
    rows = []
    for size in (size for size in (10 * M, 100 * M) if size in bench.sizes):
        corpus = bench.corpus("ewt", size)
        bench.load(corpus, export=False)
        ours = bench.command("ngrams", "--n", "3-5", "-o", bench.work / "ours.csv")
        jobs = {name: partial(run, [*ours, *options]) for name, options in LISTS.items()}
        if size == 10 * M:
            jobs |= {name: partial(bench.peer, script, corpus) for name, script in PEERS.items()}
        runs = side_by_side(jobs, bench.repeats if size == 10 * M else 1)
        rows += [[label(size), name, shown(each.seconds), f"{each.memory:.2f} GB"] for name, each in runs.items()]
        for name in LISTS:
            if size == 10 * M:
                ratio = min(runs[peer].seconds for peer in PEERS) / runs[name].seconds
                bench.targets.at_least(f"3- to 5-grams of 10M, {name}, against the faster peer", ratio, 10, "×")
            else:
                bench.targets.at_most(f"Memory for 3- to 5-grams of 100M, {name}", runs[name].memory, 2, " GB")
    table("3- to 5-grams", ["Tokens", "List or peer", "Time", "Memory"], rows)
