"""An invented language whose collocations follow a known rule: a light verb with an abstract noun."""

import numpy as np
import pyarrow as pa
from corpus_text import sentence

_pick = np.random.default_rng(0)
_STEMS = sorted({"".join(_pick.choice(list("bdgklmprsv"), 4)) for _ in range(200)})
_pick.shuffle(_STEMS)
NOUNS = [stem + ("ation" if number % 2 else "et") for number, stem in enumerate(_STEMS[:90])]
VERBS = [stem + "o" for stem in _STEMS[90:110]]
LIGHT = VERBS[:8]
PAIRS = [(noun, str(verb)) for noun in NOUNS for verb in _pick.choice(VERBS, 12, replace=False)]


def chance(noun, verb):
    return 0.85 if verb in LIGHT and noun.endswith("ation") else 0.05


def gold(seed=0):
    draws = np.random.default_rng(seed).random(len(PAIRS))
    rows = [("obj", *pair, bool(draw < chance(*pair))) for pair, draw in zip(PAIRS, draws, strict=True)]
    return pa.table(list(zip(*rows, strict=True)), ["relation", "base", "collocate", "label"])


def changed(rows, **columns):
    """The table with these columns, of which one value stands for all rows."""
    filled = {name: [values] * len(rows) if np.isscalar(values) else values for name, values in columns.items()}
    return pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | filled)


def text(pairs):
    return "".join(sentence(f"{verb}/VERB/0/root new/ADJ/3/amod {noun}/NOUN/1/obj") for noun, verb in pairs)


def corpus():
    """Every pair at least once, and the likely collocations more often."""
    counts = np.random.default_rng(1).poisson([3 * chance(*pair) for pair in PAIRS]) + 1
    return text(pair for pair, count in zip(PAIRS, counts, strict=True) for _ in range(count))


def vectors():
    """A vector for all but one word. Its first number tells the word's class."""
    pick = np.random.default_rng(2)
    return {
        word: np.r_[2.0 if word in LIGHT or word.endswith("ation") else -2.0, pick.normal(size=7)].round(3)
        for word in NOUNS[1:] + VERBS
    }


def vec_text(entries):
    lines = [" ".join([word, *map(str, numbers)]) for word, numbers in entries.items()]
    return f"{len(lines)} {len(lines[0].split()) - 1}\n" + "\n".join(lines) + "\n"


def build(warehouse):
    """Load the corpus as `c`, the gold as `g` and the vectors as `v`."""
    folder = warehouse.path.parent
    (folder / "c.conllu").write_text(corpus())
    (folder / "v.vec").write_text(vec_text(vectors()))
    warehouse.load(folder / "c.conllu", "c", grammar="garcia2019", lang="xx")
    warehouse.add_gold("g", gold(), lang="xx", selection="all")
    warehouse.embed(file=folder / "v.vec")
    return warehouse
