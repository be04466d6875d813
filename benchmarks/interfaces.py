"""Every command, and the same look-ups from Python, SQL and the dashboard, on a loaded corpus."""

import shlex
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from importlib.resources import files

from bench import Bench, M, label
from timing import call, run, shown, side_by_side, table

# `time` is among the commonest nouns; `inflation` is rare. Later commands use what earlier ones made.
COMMANDS = """\
info
measures
export -o {work}/list.csv
export --measure all --relation obj -o {work}/list.parquet
export --marginals corpus --top 100
export --relation obj --top 10000 --examples 10 -o {work}/list.csv
sql top_pairs
sketch time
sketch inflation
examples time have
diff strong good
similar time
concordance the
concordance '[lemma="make"] []? [upos="NOUN"]'
window the
window decision
wordlist
metadata
subcorpus part --where doc_id~answers.*
breakdown decision make --by doc_id --pattern ^([a-z]+)
keywords --corpus part --against c
pages time decision -o {work}/pages.html
gold add small {gold} --lang en
evaluate
train mine --gold small
rank --model mine --min-freq 1 -o {work}/ranked.parquet
annotate export first --annotator ann --sample 5000 --relation obj --relation amod --relation conj -o {work}/sheets
annotate import first {work}/returned.csv --annotator ann
annotate status first
drop part
count --grammar garcia2019
merge {work}/demo.duckdb
drop demo"""
METHODS = {
    "sketch('time')": lambda warehouse: warehouse.sketch("time"),
    "examples('time', 'have')": lambda warehouse: warehouse.examples("time", "have"),
    "similar('time')": lambda warehouse: warehouse.similar("time"),
    "concordance('decision')": lambda warehouse: warehouse.concordance("decision"),
    "window('the')": lambda warehouse: warehouse.window("the"),
    "export(top=100).df()": lambda warehouse: warehouse.export(top=100).df(),
}
QUERIES = [
    "from scores where base = 'time'",
    "select * exclude (fisher) from scores where base = 'time'",
    "select * exclude (fisher) from scores where base = 'decision'",
    "from scores where base = 'inflation'",
    "select collocate, log_dice from scores where base = 'time'",
    "select base, log_dice from scores where collocate = 'make'",
    "select base, collocate from scores where frequency >= 5 order by log_likelihood desc limit 100",
    "from contingency where base = 'decision' and collocate = 'make'",
    "from occurrences where base = 'decision' and collocate = 'make'",
    "select count(*) from tokens where lemma = 'decision'",
    "from sentences where sentence = 5000",
    "from documents where document = 100",
    "from relations",
]
PAGES = [
    "/",
    "/complete?word=dec",
    "/sketch?word=time",
    "/sketch?word=inflation",
    "/sketch?word=time&wording=1",
    "/examples?base=time&collocate=have&relation=obj",
    "/examples?base=decision&collocate=make&relation=obj",
    "/graph?word=time",
    "/diff?word=strong&other=good",
    "/similar?word=time",
    "/concordance?query=decision",
    "/concordance?query=decision&sort=left",
    "/lines?of=examples&base=time&collocate=have&relation=obj&base_pos=NOUN&collocate_pos=VERB&exact=1",
    "/list",
    "/list?sort=base",
    "/wordlist",
]
LIMITS = {
    "select * exclude (fisher) from scores where base = 'time'": 0.05,
    "select * exclude (fisher) from scores where base = 'decision'": 0.05,
    "select collocate, log_dice from scores where base = 'time'": 0.05,
    "sketch inflation": 1,
    "similar('time')": 1,
    "export --relation obj --top 10000 --examples 10 -o list.csv": 30,
    "/sketch?word=time": 0.1,
    "/sketch?word=inflation": 0.1,
    "/examples?base=time&collocate=have&relation=obj": 0.3,
    "/examples?base=decision&collocate=make&relation=obj": 0.3,
}


def against_info(bench: Bench) -> None:
    """Commands beside `info`, which does little but start up and open the file."""
    rows, gold = [], str(files("colloc_duck.demo") / "gold.csv")
    verb = "select lemma from tokens where upos = 'VERB' group by all order by count(*) desc limit 1"
    for tokens in (min(bench.sizes), max(bench.sizes)):
        bench.load(bench.corpus("ewt", tokens), "--lang", "en", export=False)
        commonest = subprocess.check_output(bench.command("sql", verb), text=True).split()[-1]
        limits = {("gold", "add", "small", gold): 1.3}
        if tokens == max(bench.sizes):
            limits = {("sketch", commonest): 1.5, ("window", "the"): 3, ("metadata",): 3}
            limits["sketch", "time", "--where", "doc_id~answers.*"] = 3
            limits["trends", "time", "--by", "doc_id", "--pattern", "^[a-z]+"] = 3
        export = ("export", "-o", str(bench.work / "list.csv"))
        rated = (*export, "--measure", "collocability")
        jobs = {words: partial(run, bench.command(*words)) for words in [("info",), export, rated, *limits]}
        found = side_by_side(jobs, 2 * bench.repeats - 1)
        ratio = found[rated].seconds / found[export].seconds
        bench.targets.at_most(f"`export` by collocability against `export`, {label(tokens)}", ratio, 1.5, "×")
        for words, limit in limits.items():
            name, seconds, least = (
                f"`{' '.join(words[:2] if words[0] == 'gold' else words)}`",
                found[words].seconds,
                found["info",].seconds,
            )
            rows.append([name, label(tokens), shown(seconds), shown(least), f"{seconds / least:.2f}×"])
            bench.targets.at_most(f"{name} against `info`, {label(tokens)}", seconds / least, limit, "×")
    table("Commands beside `info`", ["Command", "Tokens", "Time", "`info`", "Ratio"], rows)


def interfaces(bench: Bench) -> None:
    cells: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    run([*bench.command("demo")[:-1], bench.work / "demo.duckdb"])
    for tokens in bench.sizes:
        bench.load(bench.corpus("ewt", tokens), "--lang", "en", export=False)
        for section, measure in [
            ("Python", _methods),
            ("SQL", _queries),
            ("Dashboard", _pages),
            ("Commands", _commands),
        ]:
            for name, seconds, memory in measure(bench):
                cells[section][name].append(shown(seconds) + (f", {memory:.1f} GB" if memory else ""))
                print(label(tokens), name, cells[section][name][-1], file=sys.stderr)
                if tokens == 100 * M and name in LIMITS:
                    bench.targets.at_most(f"`{name}` at 100M", seconds, LIMITS[name], " s")
    for section, rows in cells.items():
        table(section, ["", *map(label, bench.sizes)], [[f"`{name}`", *times] for name, times in rows.items()])


def _commands(bench: Bench):
    shutil.rmtree(bench.work / "sheets", ignore_errors=True)
    for line in COMMANDS.splitlines():
        if line.startswith("annotate import"):
            _fill_sheets(bench)
        places = {
            "work": shlex.quote(str(bench.work)),
            "gold": shlex.quote(str(files("colloc_duck.demo") / "gold.csv")),
        }
        found = run(bench.command(*shlex.split(line.format(**places))))
        yield line.replace("{work}/", "").replace("{gold}", "gold.csv"), found.seconds, found.memory


def _fill_sheets(bench: Bench) -> None:
    query = "select relation, base, collocate, 'collocation' as label from coded_rounds.candidates"
    run(bench.command("sql", query, "-o", bench.work / "returned.csv"))


def _in_child(function):
    """Run a measurement in a process of its own: a child inherits its parent's peak memory."""

    def measure(bench: Bench):
        with ProcessPoolExecutor(1) as pool:
            return pool.submit(function, bench).result()

    return measure


def _time_methods(bench: Bench):
    from colloc_duck import Warehouse

    warehouse = Warehouse(bench.db)
    return [(name, call(partial(method, warehouse), 3), 0) for name, method in METHODS.items()]


def _time_queries(bench: Bench):
    import duckdb

    with duckdb.connect(bench.db, read_only=True) as connection:
        return [(query, call(lambda query=query: connection.execute(query).fetchall()), 0) for query in QUERIES]


_methods, _queries = _in_child(_time_methods), _in_child(_time_queries)


def _pages(bench: Bench):
    import psutil

    with closing(socket.create_server(("127.0.0.1", 0))) as free:
        port = free.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    server = subprocess.Popen(bench.command("dashboard", "--port", str(port)), stderr=subprocess.DEVNULL)
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        for page in PAGES:
            seconds = call(lambda page=page: opener.open(f"http://127.0.0.1:{port}{page}", timeout=60).read())
            yield page, seconds, psutil.Process(server.pid).memory_info().rss / 1e9
    finally:
        server.terminate()
        server.wait()


def evaluation(bench: Bench) -> None:
    """Garcia's gold against the treebanks, and a million made-up labels."""
    bench.db.unlink(missing_ok=True)
    for language, name in {"en": "en", "pt": "pt", "es": "spa"}.items():
        run(bench.command("load", bench.data / "corpora" / language, "--lang", language, "--grammar", "garcia2019"))
        gold = bench.data / "gold" / "garcia" / f"collocations_{name}_gold.conllu.gz"
        run(bench.command("gold", "add", language, gold, "--lang", language, "--grammar", "garcia2019"))
    found = run(bench.command("evaluate", "--report", bench.work / "report.html"))
    bench.targets.at_most("Garcia's evaluation with its report", found.seconds, 15, " s")
    found = run(bench.command("train", "pooled", "--gold", "en", "--gold", "pt", "--gold", "es"))
    bench.targets.at_most("Training on Garcia's gold, without vectors", found.seconds, 20, " s")
    shutil.rmtree(bench.work / "sheets", ignore_errors=True)
    sheets = [
        "--annotator",
        "a",
        "--annotator",
        "b",
        "--corpus",
        "en",
        "--sample",
        "15000",
        "-o",
        bench.work / "sheets",
    ]
    found = run(bench.command("annotate", "export", "large", *sheets))
    bench.targets.at_most("Sheets and example pages for 15,000 candidates", found.seconds, 30, " s")
    run(bench.command("model", "save", "pooled", bench.work / "model.parquet"))

    bench.load(bench.corpus("ewt", 100 * M), "--grammar", "garcia2019", "--lang", "en", export=False)
    query = "select distinct relation, base, collocate, hash(base, collocate) % 9 = 0 as label from pairs limit 1e6"
    run(bench.command("sql", query, "-o", bench.work / "million.csv"))
    run(bench.command("gold", "add", "million", bench.work / "million.csv", "--lang", "en"))
    found = run(bench.command("evaluate", "--measure", "all", "--bootstrap", "0"))
    bench.targets.at_most("A million candidates on all measures, without intervals", found.seconds, 30, " s")

    run(bench.command("gold", "drop", "million"))
    for name in ("gum", "pt", "ar"):
        run(bench.command("load", bench.corpus(name, 10 * M), "--corpus", "c"))
    run(bench.command("count", "--grammar", "ud"), bench.command("model", "add", bench.work / "model.parquet"))
    found = run(bench.command("rank", "--model", "pooled", "-o", bench.work / "ranked.parquet"))
    query = "select count(*) from pairs"
    pairs = int(subprocess.check_output(bench.command("sql", query)).split()[-1])
    bench.targets.at_most(f"Ranking {pairs / M:.1f}M pairs, scaled to 5M", found.seconds * 5 * M / pairs, 10, " s")
    bench.targets.at_most("Its memory", found.memory, 2, " GB")
