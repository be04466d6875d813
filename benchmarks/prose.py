"""Parses real prose into WORK/prose.conllu. Unlike a grown corpus, it repeats no sentences."""

import argparse
import tempfile
from pathlib import Path

from colloc_duck import Warehouse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("texts", nargs="+", help="folders of English text, such as gutenberg in NLTK's data")
    parser.add_argument("--encoding", default="latin-1")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=given.work) as folder:
        parses = Path(folder) / "parses"
        Warehouse(Path(folder) / "prose.duckdb").load(
            given.texts, "prose", parser="spacy:en_core_web_sm", encoding=given.encoding, save_parse=parses
        )
        with (given.work / "prose.conllu").open("wb") as prose:
            prose.writelines(path.read_bytes() for path in sorted(parses.rglob("*.conllu")))


if __name__ == "__main__":
    main()
