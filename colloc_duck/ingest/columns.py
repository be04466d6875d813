"""Names the columns of a file, and turns their texts into the words that a corpus stores."""

import re
from dataclasses import dataclass

import polars as pl

from colloc_duck.errors import CollocError, unknown
from colloc_duck.ingest.tagmap import UD_TAGS, TagMap
from colloc_duck.voice import option

SKIP = "_"
CONLLU = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", SKIP, "misc")
TREETAGGER = ("form", "xpos", "lemma")
WORD = ("form", "lemma", "upos", "xpos", "feats")
OF_WORD = (*WORD, "lempos")
NAMES = (*OF_WORD, "id", "head", "deprel", "misc")
ALIASES = {"word": "form", "token": "form", "tag": "xpos", "pos": "xpos", "postag": "xpos", "cpostag": "upos"}
ALIASES |= dict.fromkeys(("-", "deps", "phead", "pdeprel"), SKIP)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}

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
    names = [ALIASES.get(name.lower(), name.lower()) for name in given]
    return tuple(name if name in NAMES and name not in names[:index] else SKIP for index, name in enumerate(names))


def unescape(texts: pl.Series) -> pl.Series:
    """Texts without XML's five entities."""
    return texts.str.replace_many(_ENTITIES) if texts.str.contains("&", literal=True).any() else texts


@dataclass(frozen=True)
class Spelling:
    """Turns the word columns of a file, in its order, into `form⇥lemma⇥upos⇥xpos⇥feats`.

    `vertical` adds the habits of corpus tools: XML entities, and their own signs for a missing lemma.
    """

    columns: Columns
    tagmap: TagMap | None
    vertical: bool = False

    def __call__(self, texts: pl.Series) -> pl.Series:
        names = [name for name in self.columns if name in OF_WORD]
        fields = (unescape(texts) if self.vertical else texts).str.splitn("\t", len(names))
        words = fields.struct.rename_fields(names).struct.unnest().select(pl.all().str.strip_chars(" "))
        if "lempos" in names and "lemma" not in names:
            words = words.with_columns(lemma=pl.col("lempos").str.replace(r"(.)-[a-z]$", "${1}"))
        words = words.with_columns(pl.lit("_").alias(name) for name in WORD if name not in words.columns)
        if self.vertical:
            is_number = pl.col("lemma").is_in(["@card@", "@ord@"])  # TreeTagger's lemmas
            is_missing = (pl.col("lemma") == "-") & (pl.col("form") != "-")
            lemma = pl.when(is_number).then("form").when(is_missing).then(pl.lit("_")).otherwise("lemma")
            words = words.with_columns(lemma=lemma)
        if self.tagmap is not None:
            words = _with_ud_tags(words, self.tagmap)
        return words.select(pl.concat_str(WORD, separator="\t")).to_series()


def _with_ud_tags(words: pl.DataFrame, tagmap: TagMap) -> pl.DataFrame:
    """The fine tag is tried first, then the coarse one. A file's own features outrank the map's."""
    lemma = pl.col("lemma").str.to_lowercase()
    words = words.with_columns(special=pl.when(lemma.is_in(tagmap.lemmas)).then(lemma).otherwise(pl.lit("")))
    keys = ["xpos", "upos", "special"]
    rows = []
    for fine, coarse, special in words.select(keys).unique().iter_rows():
        upos, feats = max(
            tagmap.look_up(fine, special), tagmap.look_up(coarse, special), key=lambda found: found[0] != ""
        )
        own = coarse if coarse.upper() in UD_TAGS or {fine, coarse} <= {"_", ""} else "X"
        rows.append((fine, coarse, special, upos or own, feats or "_"))
    mapped = pl.DataFrame(rows, dict.fromkeys([*keys, "ud", "ud_feats"], pl.String), orient="row")
    return words.join(mapped, on=keys, how="left", maintain_order="left").with_columns(
        upos="ud",
        xpos=pl.when(pl.col("xpos") == "_").then("upos").otherwise("xpos"),
        feats=pl.when(pl.col("feats").is_in(["_", ""])).then("ud_feats").otherwise("feats"),
    )
