"""Names the columns of a file."""

import re

from colloc_duck.errors import CollocError, unknown
from colloc_duck.voice import option

SKIP = "_"
# The last column of a converted file, which has the number of the line that a word came from.
LINE = "line"
CONLLU = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", SKIP, "misc")
TREETAGGER = ("form", "xpos", "lemma")
WORD = ("form", "lemma", "upos", "xpos", "feats")
OF_WORD = (*WORD, "lempos")
NAMES = (*OF_WORD, "id", "head", "deprel", "misc")
ALIASES = {"word": "form", "token": "form", "tag": "xpos", "pos": "xpos", "postag": "xpos", "cpostag": "upos"}
ALIASES |= {"ref": "id", "dephead": "head", "msd": "feats"}  # Korp's
ALIASES |= dict.fromkeys(("-", "deps", "phead", "pdeprel"), SKIP)

Columns = tuple[str, ...]


def parse_columns(text: str) -> Columns:
    """The columns that a user names."""
    given = re.split(r"\s*[,;]\s*|\s+", text.strip().lower())
    names = tuple(ALIASES.get(name, name) or SKIP for name in given)
    for name in names:
        if name not in (*NAMES, SKIP):
            raise unknown("column", name, [*NAMES, SKIP], option("columns"))
        if name != SKIP and names.count(name) > 1:
            raise CollocError(f"{option('columns')} names {name} twice. Write _ for a column to pass over.")
    if "form" not in names:
        example = option("columns", "form,lemma,xpos")
        raise CollocError(f"{option('columns')} must say which column is the form, as in {example}.")
    return names


def declared_columns(given: list[str]) -> Columns:
    """The columns that a file names itself. Those we have no use for are passed over."""
    # CWB marks a column of sets with a slash.
    names = [ALIASES.get(name, name) for name in (each.lower().rstrip("/") for each in given)]
    return tuple(name if name in NAMES and name not in names[:index] else SKIP for index, name in enumerate(names))
