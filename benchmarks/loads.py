"""Loading and ranking, beside the peers."""

import csv
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from bench import Bench, M, label
from timing import COLLOC_DUCK, Run, run, shown, side_by_side, table

GARCIA = ("--grammar", "garcia2019")


def _cell(found: Run) -> str:
    return f"{shown(found.seconds)}, {found.memory:.1f} GB"


def _frequencies(path: Path) -> int:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return sum(int(row["frequency"]) for row in csv.DictReader(file))


def _beside_polars(bench: Bench, name: str, corpus: Path, tokens: int) -> tuple[list[str], Run, Run, Run]:
    """A row of the table, and the runs of the peer, `garcia2019` and `ud`."""
    jobs = {
        "polars": partial(bench.peer, "polars_pairs", corpus),
        "ud": partial(bench.load, corpus),
        "garcia": partial(bench.load, corpus, *GARCIA),
    }
    polars, ud, garcia = side_by_side(jobs, bench.repeats).values()
    ours, theirs = (_frequencies(bench.work / f"{each}.csv") for each in ("ours", "polars_pairs"))
    # Both must have done the same job. The peer knows neither UD v1 labels nor missing lemmas.
    assert name == "ar" or abs(ours - theirs) <= 0.02 * theirs, (name, ours, theirs)
    row = [name, label(tokens), _cell(polars)]
    for each in (garcia, ud):
        row += [_cell(each), f"{polars.seconds / each.seconds:.2f}×"]
    row.append(f"{bench.db.stat().st_size / tokens:.1f}")
    print(*row, sep=" | ", file=sys.stderr)
    return row, polars, garcia, ud


def against_polars(bench: Bench) -> None:
    """One large file of each kind of text, and real prose if prose.py has made some."""
    rows, targets = [], bench.targets
    for name, tokens in [(name, tokens) for name in bench.texts for tokens in bench.sizes]:
        corpus = bench.corpus(name, tokens)
        row, polars, garcia, ud = _beside_polars(bench, name, corpus, tokens)
        rows.append(row)
        speed, ud_speed = polars.seconds / garcia.seconds, polars.seconds / ud.seconds
        if tokens == 100 * M:
            is_plain = name in ("ewt", "pt")  # The others are mostly comments and MISC, which both only skip.
            targets.at_least(f"`garcia2019` against Polars, {name} 100M", speed, 2 if is_plain else 1.5, "×")
            targets.at_least(f"`ud` against Polars, {name} 100M", ud_speed, 1.3 if is_plain else 1, "×")
            targets.at_most(f"Memory of either, {name} 100M", max(garcia.memory, ud.memory), 2, " GB")
            targets.at_most(f"File size, {name} 100M", float(row[-1]), 10 if name == "ewt" else 13, " bytes a token")
        if name == "ar":
            worded = run(bench.command("export", "-o", bench.work / "ours.csv"))
            print(f"\nWith its wordings, the Arabic export of `garcia2019` at {label(tokens)} takes {_cell(worded)}.")
        if (name, tokens) == ("ewt", 100 * M):
            extra = run(bench.command("load", bench.corpus("gum", M), "--corpus", "c"))
            targets.at_most("Adding 1M tokens to that, as a share of a load", extra.seconds / garcia.seconds, 0.2, "")
        elif tokens == 100 * M:
            corpus.unlink()
        elif tokens == 10 * M:
            targets.at_least(f"`garcia2019` against Polars, {name} 10M", speed, 1, "×")
    if (prose := bench.work / "prose.conllu").exists():
        with prose.open("rb") as lines:
            rows.append(_beside_polars(bench, "prose", prose, sum(line[:1].isdigit() for line in lines))[0])
    header = ["Text", "Tokens", "Polars script", "`garcia2019`", "Speed", "`ud`", "Speed", "Bytes a token"]
    table("Load and export, beside the Polars script", header, rows)


def against_other_peers(bench: Bench) -> None:
    corpus = bench.corpus("ewt", 10 * M)
    jobs = {
        grammar: partial(bench.load, corpus, "--grammar", grammar) for grammar in ("garcia2019", "window", "window:1")
    }
    ours = side_by_side(jobs | {"peer": partial(bench.peer, "polars_corpus_window", corpus)}, bench.repeats)
    rows = []
    for name, script, tokens, grammar in [
        ("polars-corpus", None, 10 * M, "window"),
        ("NLTK", "nltk_window", 10 * M, "window"),
        ("gensim's Phrases", "gensim_phrases", 10 * M, "window:1"),
        ("conllu + pandas", "conllu_pandas", 10 * M, "garcia2019"),
        ("CORDEX", "cordex_pairs", M // 4, "garcia2019"),
    ]:
        theirs = bench.peer(script, bench.corpus("ewt", tokens)) if script else ours["peer"]
        speed = theirs.seconds * 10 * M / tokens / ours[grammar].seconds
        rows.append([name, label(tokens), _cell(theirs), f"`{grammar}`", _cell(ours[grammar]), f"{speed:.1f}×"])
        if name == "polars-corpus":
            bench.targets.at_least("`window` grammar against polars-corpus, 10M", speed, 1.5, "×")
            bench.targets.at_most("Its share of polars-corpus's memory", ours[grammar].memory / theirs.memory, 0.5, "")
        elif name == "conllu + pandas":
            bench.targets.at_least("`garcia2019` against conllu + pandas, 10M", speed, 50, "×")
    table("Other peers", ["Peer", "Its tokens", "Its time", "Our grammar", "Ours on 10M", "Speed a token"], rows)


def other_inputs(bench: Bench) -> None:
    load = partial(bench.load, export=False)
    plain, vertical = bench.corpus("ewt", 10 * M), bench.corpus("ewt", 10 * M, "vert")
    jobs = {
        "One CoNLL-U file": partial(load, plain),
        "50,000 files": partial(load, bench.corpus("ewt", 10 * M, "files")),
        "gzip": partial(load, bench.corpus("ewt", 10 * M, "conllu.gz")),
        "Vertical, under `tags`": partial(load, vertical, "--columns", "form,xpos,lemma", "--tagmap", "penn"),
        "CoNLL-U, under `tags`": partial(load, plain, "--grammar", "tags"),
        "`--dedupe`": partial(load, plain, "--dedupe"),
        "`--threads 1`": partial(load, plain, "--threads", "1"),
        "`--memory 600MB`": partial(load, plain, "--memory", "600MB"),
        "EWT itself (255k tokens, gzip)": partial(load, bench.treebank("ewt")),
        "`--help`": partial(run, [*COLLOC_DUCK, "--help"]),
    }
    found = side_by_side(jobs, bench.repeats)
    table(
        "Other inputs and options: 10M tokens of ewt, load alone",
        ["Input", "Time"],
        [[name, _cell(each)] for name, each in found.items()],
    )
    one, many, _, as_vertical, _, _, _, _, ewt, usage = (each.seconds for each in found.values())
    bench.targets.at_most("50,000 files against one", many / one, 1.5, "×")
    bench.targets.at_least("A vertical file's rate against CoNLL-U's, default grammars", one / as_vertical, 1, "×")
    bench.targets.at_most("Loading EWT", ewt, 1.5, " s")
    bench.targets.at_most("`--help`", usage, 0.2, " s")


def billion(bench: Bench) -> None:
    """The generator shares the cores, so the rates are taken from the loader's own CPU time."""
    found = {}
    for tokens in (100 * M, 1000 * M):
        with subprocess.Popen(bench.generator("ewt", tokens), stdout=subprocess.PIPE) as generator:
            assert generator.stdout
            found[tokens] = bench.load("-", *GARCIA, "--memory", "8GB", export=False, stdin=generator.stdout.fileno())
    rows = [
        [label(tokens), shown(each.seconds), shown(each.cpu), f"{each.memory:.1f} GB"] for tokens, each in found.items()
    ]
    table(
        "Streamed from the generator, with `--memory 8GB`",
        ["Tokens", "Time with the generator", "Loader's CPU", "Memory"],
        rows,
    )
    bench.targets.at_least("Rate at 1B against 100M", 10 * found[100 * M].cpu / found[1000 * M].cpu, 0.7, "")
    bench.targets.at_most("Memory at 1B", found[1000 * M].memory, 8, " GB")
    bench.db.unlink()


def cluster(bench: Bench) -> None:
    """The coordinator's CPU time is the part that more workers cannot shorten."""
    import psutil
    from distributed import LocalCluster

    tokens, rows = max(bench.sizes), []
    corpus = bench.corpus("ewt", tokens)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": bench.work / "dask"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **settings) as workers:
        processes = [psutil.Process(each.pid) for each in workers.workers.values()]
        options = {"With tokens": [], "`--counts-only`": ["--counts-only"]}
        worked: dict[str, list[float]] = {name: [] for name in options}

        def load(name: str) -> Run:
            before = sum(sum(each.cpu_times()[:2]) for each in processes)
            found = bench.load(corpus, "--scheduler", workers.scheduler_address, *options[name], export=False)
            worked[name].append(sum(sum(each.cpu_times()[:2]) for each in processes) - before)
            return found

        jobs = {name: partial(load, name) for name in options}
        found = side_by_side(jobs | {"local": partial(bench.load, corpus, export=False)}, bench.repeats)
        ratio = median(worked["With tokens"]) / found["local"].cpu
        bench.targets.at_most("The workers' CPU time against a local load's", ratio, 1.2, "×")
        for name in worked:
            ours, theirs = found[name], median(worked[name])
            # Amdahl's law, with 32 one-core workers and a coordinator that merges on one core.
            scale = 10_000 * M / tokens
            large = scale * (ours.cpu + theirs / 32)
            share = f"{ours.cpu / (ours.cpu + theirs):.0%}"
            rows.append(
                [
                    name,
                    shown(ours.seconds),
                    shown(theirs),
                    shown(ours.cpu),
                    share,
                    f"{large / 60:.0f} min",
                    f"{scale * (ours.cpu + theirs) / large:.1f}×",
                ]
            )
    shutil.rmtree(bench.work / "dask", ignore_errors=True)
    header = [
        "Load",
        "Time",
        "Workers' CPU",
        "Coordinator's CPU",
        "Serial share",
        "10B on 32 workers",
        "Against one core",
    ]
    table(f"Two workers on loopback, {label(tokens)} tokens under `ud`", header, rows)
