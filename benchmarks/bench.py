"""What the parts of the benchmark share: the corpora, made on first use, and the targets."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from timing import COLLOC_DUCK, Command, Run, Targets, run

HERE = Path(__file__).parent
TREEBANKS = {"ewt": "en/en_ewt", "gum": "en/en_gum", "pt": "pt/pt_bosque", "ar": "ar/ar_padt"}
M = 1_000_000


def label(tokens: int) -> str:
    return f"{tokens / M:.4g}M" if tokens >= M else f"{tokens // 1000}k"


def _bring_into_memory(source: Path | str) -> None:
    """Read a file, so that the disk is timed for neither side. Linux soon drops what has been read only once."""
    for _ in range(2 * Path(source).is_file()):
        with Path(source).open("rb") as file:
            while file.read(1 << 20):
                pass


@dataclass
class Bench:
    data: Path
    work: Path
    texts: list[str]
    sizes: list[int]
    repeats: int
    peers_python: Path
    rows: int = 100_000
    targets: Targets = field(default_factory=Targets)

    def treebank(self, name: str) -> Path:
        return self.data / "corpora" / f"{TREEBANKS[name]}.conllu.gz"

    def generator(self, name: str, tokens: int, *options: str) -> list[str]:
        return [sys.executable, str(HERE / "corpora.py"), str(self.treebank(name)), str(tokens), *options]

    def corpus(self, name: str, tokens: int, kind: str = "conllu") -> Path:
        """A grown corpus of a kind that corpora.py writes. That runs apart, to keep this process's memory small."""
        path = self.work / f"{name}-{label(tokens)}.{kind}"
        if not path.exists():
            draft = self.work / f"draft.{kind}"
            shutil.rmtree(draft, ignore_errors=True)
            subprocess.run(self.generator(name, tokens, "--output", str(draft)), check=True)
            draft.rename(path)
        return path

    @property
    def db(self) -> Path:
        return self.work / "bench.duckdb"

    def command(self, *words: str | Path) -> Command:
        return [*COLLOC_DUCK, *words, "--db", self.db]

    def load(self, source: Path | str, *options: str, export: bool = True, stdin: int | None = None) -> Run:
        """Load into a new warehouse, and write the ranked list. Like the peers', it has no wordings."""
        self.db.unlink(missing_ok=True)
        _bring_into_memory(source)
        commands = [self.command("load", source, "--corpus", "c", *options)]
        commands += [self.command("export", "--no-wording", "-o", self.work / "ours.csv")] * export
        return run(*commands, stdin=stdin)

    def peer(self, script: str, corpus: Path) -> Run:
        python = sys.executable if script == "polars_pairs" else self.peers_python
        _bring_into_memory(corpus)
        return run([python, HERE / "peers" / f"{script}.py", corpus, self.work / f"{script}.csv"])
