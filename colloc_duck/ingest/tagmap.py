"""Maps a corpus's own tags to the UD tags and features that grammars ask for."""

from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path

from colloc_duck.errors import CollocError, unknown
from colloc_duck.ingest.names import SHIPPED
from colloc_duck.lazy import lazy_imports
from colloc_duck.ud import UPOS

with lazy_imports():
    from colloc_duck.ingest.tables import read_table

UD_TAGS = frozenset([*UPOS, "CONJ"])  # CONJ is UD v1's CCONJ.
# The share of a sample's tags that a tag set must know to be taken as the corpus's own.
CLEAR_FIT = 0.9


@dataclass(frozen=True)
class TagMap:
    """Rules of tag or pattern, lemma, UD tag and features. Only the tag is never empty."""

    name: str
    rules: tuple[tuple[str, str, str, str], ...]
    _known: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def lemmas(self) -> list[str]:
        return sorted({lemma for _, lemma, _, _ in self.rules if lemma})

    def look_up(self, tag: str, lemma: str = "") -> tuple[str, str]:
        """The UD tag of the first rule that matches and has one, or "", and the features of all that match."""
        if (tag, lemma) not in self._known:
            rules = [rule for rule in self.rules if rule[1] in ("", lemma)]
            # Brown has the tag `*` and others have `?`, so a rule of wildcards alone is no pattern.
            found = [rule for rule in rules if rule[0] == tag or (rule[0].strip("*?") and fnmatchcase(tag, rule[0]))]
            found.sort(key=lambda rule: not (rule[0] == tag or rule[1]))
            pairs = [feature.partition("=") for rule in found for feature in rule[3].split("|") if feature]
            feats = {name: value for name, _, value in reversed(pairs)}
            upos = next((rule[2] for rule in found if rule[2]), "")
            self._known[tag, lemma] = upos, "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower))
        return self._known[tag, lemma]

    def fit(self, tags: Counter[str]) -> float:
        """The share of these tags that get a UD tag."""
        return sum(count for tag, count in tags.items() if self.look_up(tag)[0]) / max(tags.total(), 1)


NO_MAP = TagMap("none", ())


def load_tagmap(name: str) -> TagMap:
    """A shipped map, `none`, or a table with the columns tag and upos, and perhaps feats and lemma."""
    if name.lower() == NO_MAP.name:
        return NO_MAP
    if name.lower() in SHIPPED:
        return _shipped(name.lower())
    path = Path(name).expanduser()
    if not path.is_file():
        raise unknown("tag map or file", name, [*SHIPPED, NO_MAP.name])
    return _read(path)


def fitting_tagmap(tags: Counter[str]) -> TagMap | None:
    """The shipped map that clearly fits these tags, if any. Among very few tags, one may be unknown to it."""
    names = frozenset(SHIPPED).intersection(*map(_maps_with, tags)) if tags else ()
    if len(names) == 1:
        return _shipped(*names)
    known = {name: sum(count for tag, count in tags.items() if name in _maps_with(tag)) for name in SHIPPED}
    most, total = max(known.values()), tags.total()
    if most < min(CLEAR_FIT * total, total - 1) or 2 * most <= total:
        return None
    # MULTEXT-East's English and Slovene codes can both fit a few tags. The right map finds more features in them.
    best = [_shipped(name) for name in SHIPPED if known[name] == most]
    return max(best, key=lambda tagmap: sum(tagmap.look_up(tag)[1].count("=") for tag in tags))


def are_ud(tags: Counter[str]) -> bool:
    """Whether these are clearly UD's own tags."""
    return bool(tags) and sum(tags[tag] for tag in tags if tag.upper() in UD_TAGS) >= CLEAR_FIT * tags.total()


@lru_cache(10_000)
def _maps_with(tag: str) -> frozenset[str]:
    return frozenset(name for name in SHIPPED if _shipped(name).look_up(tag)[0])


@cache
def _shipped(name: str) -> TagMap:
    return _read(Path(__file__).with_name("tagmaps") / f"{name}.tsv")


def _read(path: Path) -> TagMap:
    table = read_table(path, ["tag", "upos"], aliases={"xpos": "tag", "ud": "upos", "features": "feats"})
    table.require_filled("tag")
    rules = []
    for place, row in table.records():
        upos, feats = (row.get(column, "").strip("_").replace(" ", "") for column in ("upos", "feats"))
        if upos and upos.upper() not in UPOS:
            raise unknown("UD tag", upos, UPOS, place)
        if feats and not all("=" in feature for feature in feats.split("|")):
            raise CollocError(f"{place}: {feats!r} is not a list of features. Write it like Case=Gen|Number=Sing.")
        rules.append((row["tag"], row.get("lemma", "").lower(), upos.upper(), feats))
    if not rules:
        raise CollocError(f"{path}: the tag map has no rows. Add one for each tag.")
    return TagMap(path.stem, tuple(rules))
