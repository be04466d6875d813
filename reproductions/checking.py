"""How often `check` queries held-out treebank sentences, and how many swapped collocates it finds in them.

The weights and the threshold were chosen on the English development split. See README.md for the swap.
"""

import gzip
import random
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from comparison import data_file, print_table, run

from colloc_duck import Warehouse
from colloc_duck.lexicon.vocabulary import RELATIONS

LANGUAGES = ("en", "pt")
MODEL = "distilbert/distilbert-base-uncased"
BLOCK, COMMONEST, LEAST_RATING = 200, 20, 5
ROLES = {"verb_noun": "do", "adj_noun": "intensify", "adv_adj": "intensify", "adv_verb": "intensify"}
Sentence = list[list[str]]
Row = dict[str, Any]


def splits(data: Path, language: str) -> dict[str, list[Sentence]]:
    """Of every ten blocks of sentences, one is for development and one for the test. Neither repeats the reference."""
    parts: dict[str, list[Sentence]] = {"reference": [], "development": [], "test": []}
    for path in sorted(data_file(data, f"corpora/{language}").glob("*.conllu.gz")):
        for number, text in enumerate(gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")):
            part = {3: "development", 7: "test"}.get(number // BLOCK % 10, "reference")
            parts[part].append([line.split("\t") for line in text.split("\n") if line.partition("\t")[0].isdigit()])
    known = set(map(wording, parts["reference"]))
    return parts | {part: [s for s in parts[part] if wording(s) not in known] for part in ("development", "test")}


def wording(sentence: Sentence) -> str:
    return "".join(word[1] for word in sentence).lower()


def saved(sentences: list[Sentence], path: Path) -> Path:
    path.write_text("".join("\n".join(map("\t".join, sentence)) + "\n\n" for sentence in sentences), "utf-8")
    return path


def with_swaps(sentences: list[Sentence], pairs: list[Row], draw: str) -> tuple[list[Sentence], set[tuple[int, ...]]]:
    """The sentences with each support verb and intensifier replaced by another, and the places of those pairs."""
    targets = [
        pair
        for pair in pairs
        if (RELATIONS.get(pair["relation"]), pair["function"]) in ROLES.items()
        and pair["rating"] >= LEAST_RATING
        and pair["collocate"] == sentences[pair["sentence"] - 1][pair["collocate_id"] - 1][2].lower()
    ]
    words = {name: Counter(p["collocate"] for p in targets if RELATIONS[p["relation"]] == name) for name in ROLES}
    swapped, chance = deepcopy(sentences), random.Random(0)
    # A word with two bases is swapped once.
    chosen = {(pair["sentence"], pair["collocate_id"]): pair for pair in targets}
    for (sentence, number), pair in chosen.items():
        counts = words[RELATIONS[pair["relation"]]]
        pool = counts.elements() if draw == "by frequency" else dict(counts.most_common(COMMONEST))
        swapped[sentence - 1][number - 1][1:3] = [chance.choice([w for w in pool if w != pair["collocate"]])] * 2
    return swapped, set(map(place, chosen.values()))


def place(pair: Row) -> tuple[Any, ...]:
    return pair["sentence"], pair["base_id"], pair["collocate_id"], pair["relation"]


def lemmas(pair: Row) -> tuple[str, ...]:
    return pair["relation"], pair["base"], pair["collocate"]


def share(pairs: list[Row]) -> str:
    return f"{sum(pair['queried'] for pair in pairs) / len(pairs):.1%} of {len(pairs):,}"


def figures(
    warehouse: Warehouse, language: str, sentences: list[Sentence], file: Path, model: str | None = None
) -> Iterator[list[str]]:
    """A swap that gives a pair of the reference, or of the sentences as they were, is known to be no mistake."""
    pairs = warehouse.check(saved(sentences, file), language, all=True, model=model).rows()
    words = sum(word[3] != "PUNCT" for sentence in sentences for word in sentence)
    alarms, written = sum(pair["queried"] for pair in pairs), set(map(lemmas, pairs))
    for draw in ("common words", "by frequency"):
        swapped, places = with_swaps(sentences, pairs, draw)
        swaps = [
            pair
            for pair in warehouse.check(saved(swapped, file), language, all=True, model=model)
            if place(pair) in places
        ]
        new = [pair for pair in swaps if not pair["frequency"] and lemmas(pair) not in written]
        verbs = [pair for pair in new if pair["collocate_pos"] == "VERB"]
        others = [pair for pair in new if pair["collocate_pos"] != "VERB"]
        yield [f"{words:,}", f"{1000 * alarms / words:.2f}", draw, *map(share, (new, verbs, others, swaps))]


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    warehouse, rows = Warehouse(db), []
    with TemporaryDirectory() as folder:
        for language in LANGUAGES:
            parts = splits(data, language)
            warehouse.load(saved(parts.pop("reference"), Path(folder, f"{language}.conllu")), language, lang=language)
            for part, sentences in parts.items():
                for model in (None, MODEL) if language == "en" and find_spec("transformers") else (None,):
                    found = figures(warehouse, language, sentences, Path(folder, "text.conllu"), model)
                    rows += [[language, part, model or "", *row] for row in found]
    header = [
        "",
        "",
        "model",
        "words",
        "alarms in 1,000",
        "swap",
        "found",
        "verbs",
        "intensifiers",
        "with attested swaps",
    ]
    print_table("Held-out sentences", header, rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
