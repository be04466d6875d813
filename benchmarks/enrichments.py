"""Prints what each enrichment of `ud-basic` adds on a treebank: python benchmarks/enrichments.py FILE"""

import sys
import tempfile
from pathlib import Path

from timing import table

from colloc_duck import Warehouse
from colloc_duck.grammars.loader import load_grammar

OFF = {
    "passives": ('deprel = ["obj", "nsubj:pass"]', 'deprel = "obj"'),
    "conjuncts": ("conjuncts = true", "conjuncts = false"),
    "particles": ("particles = true", "particles = false"),
}
COUNTS = """
select
    sum(frequency) filter (relation = 'obj') as objects,
    sum(frequency) filter (relation = 'obj' and contains(collocate, ' ')) as phrasal,
    sum(frequency) filter (contains(relation, ':')) as prepositional,
    sum(frequency) as everything
from pairs
"""

with tempfile.TemporaryDirectory() as folder:
    warehouse, grammar, rows = Warehouse(Path(folder) / "db"), Path(folder) / "variant.toml", []
    warehouse.load(sys.argv[1])
    for kept in [[], *([name] for name in OFF), list(OFF)]:
        text = load_grammar("ud-basic").definition
        for name in OFF.keys() - kept:
            text = text.replace(*OFF[name])
        grammar.write_text(text, "utf-8")
        warehouse.count(grammar)
        objects, *others = (int(count or 0) for count in warehouse.sql(COUNTS).rows()[0].values())
        plain = rows[0][1] if rows else objects
        rows.append([", ".join(kept) or "none", objects, f"{objects / plain - 1:+.1%}", *others])
table(
    "Occurrences",
    ["Enrichments", "Objects", "Gain", "Objects of phrasal verbs", "Prepositional", "All relations"],
    rows,
)
