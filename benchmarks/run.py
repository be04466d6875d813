"""Times everything beside the peers, and prints the tables of benchmarks/README.md. A missed target exits with 1."""

import argparse
import compileall
import subprocess
import sys
import venv
from pathlib import Path

import documents
import faults
import interfaces
import loads
import ngrams
from bench import HERE, TREEBANKS, Bench, M

PARTS = {
    "polars": loads.against_polars,
    "peers": loads.against_other_peers,
    "inputs": loads.other_inputs,
    "documents": documents.documents,
    "ngrams": ngrams.against_peers,
    "overheads": interfaces.against_info,
    "interfaces": interfaces.interfaces,
    "evaluation": interfaces.evaluation,
    "cluster": loads.cluster,
    "billion": loads.billion,
    "refusals": faults.refusals,
    "kills": faults.kills,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data; see reproductions/README.md")
    parser.add_argument("work", type=Path, help="a folder for the grown corpora, which take up to 30 GB")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--texts", nargs="+", choices=TREEBANKS, default=list(TREEBANKS))
    parser.add_argument("--sizes", nargs="+", type=int, default=[M // 10, 10 * M, 100 * M], metavar="TOKENS")
    parser.add_argument("--rows", type=int, default=100_000, help="the size of the table of texts")
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    compileall.compile_dir(HERE.parent / "colloc_duck", quiet=1)  # as pip does, but not in an editable install
    python = given.work / "peers" / "bin" / "python"
    if {"peers", "ngrams"} & set(given.only) and not python.exists():
        venv.create(given.work / "peers", with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "-qr", HERE / "peers" / "requirements.txt"], check=True)
    bench = Bench(given.data, given.work, given.texts, given.sizes, given.repeats, python, given.rows)
    for name in given.only:
        PARTS[name](bench)
    bench.targets.show()
    sys.exit(any(row[-1] != "met" for row in bench.targets.rows))


if __name__ == "__main__":
    main()
