"""Maps a corpus's own tags to the UD tags and features that grammars ask for."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from colloc_duck.errors import CollocError, unknown
from colloc_duck.ingest.names import SHIPPED
from colloc_duck.lazy import lazy_imports
from colloc_duck.ud import UPOS

with lazy_imports():
    from colloc_duck.ingest.tables import read_table

UD_TAGS = frozenset([*UPOS, "CONJ"])  # CONJ is UD v1's CCONJ.
# The share of a sample's tags that a tag set must know to be taken as the corpus's own.
CLEAR_FIT = 0.9
ROLES = {"auxiliary": 1, "main": 2, "final": 4, "between": 8}
# The first of two tags (VVD-VVN, nn1_vv0, PPS+BEZ), less Brown's -TL and * and CLAWS's numbering of a phrase (II21).
_PLAIN_TAG = re.compile(r"(.+?)(?:[2-9][1-9])?(?:[-_+%@*].*)?")


class TagRule(NamedTuple):
    """Only the tag, which may be a pattern, is never empty."""

    tag: str
    lemmas: tuple[str, ...]
    upos: str
    feats: str
    role: str


@dataclass(frozen=True)
class TagMap:
    """A tag set's rules."""

    name: str
    rules: tuple[TagRule, ...]
    _known: dict[str, list[TagRule]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def lemmas(self) -> list[str]:
        return sorted({lemma for rule in self.rules for lemma in rule.lemmas})

    def look_up(self, tag: str, lemma: str = "", has_main_verb: bool = False) -> tuple[str, str]:
        """The UD tag of the first rule that matches and has one, or "", and the features of all that match."""
        found = [rule for rule in self._matching(tag) if not rule.lemmas or lemma in rule.lemmas]
        found = [rule for rule in found if has_main_verb or rule.role != "auxiliary"]
        pairs = [feature.partition("=") for rule in found for feature in rule.feats.split("|") if feature]
        feats = {name: value for name, _, value in reversed(pairs)}
        upos = next((rule.upos for rule in found if rule.upos), "")
        return upos, "|".join(f"{name}={feats[name]}" for name in sorted(feats, key=str.lower))

    def roles(self, tag: str) -> int:
        """The sum of the ROLES that a word with this tag may have."""
        return sum({ROLES.get(rule.role, 0) for rule in self._matching(tag)})

    def _matching(self, tag: str) -> list[TagRule]:
        """The rules for a tag, the most exact first. One that gets no UD tag is tried in a plainer spelling."""
        if tag not in self._known:
            plain = _PLAIN_TAG.fullmatch(tag.upper() if tag.islower() else tag)
            tries = [self._rules_for(tag), self._rules_for(plain[1] if plain else tag)]
            self._known[tag] = max(tries, key=lambda rules: any(rule.upos for rule in rules))
        return self._known[tag]

    def _rules_for(self, tag: str) -> list[TagRule]:
        # Brown has the tag `*` and others have `?`, so a rule of wildcards alone is no pattern.
        found = [
            each for each in self.rules if each.tag == tag or (each.tag.strip("*?") and fnmatchcase(tag, each.tag))
        ]
        return sorted(found, key=lambda rule: not (rule.tag == tag or rule.lemmas or rule.role))

    def fit(self, tags: Counter[str]) -> float:
        """The share of these tags that get a UD tag."""
        return sum(count for tag, count in tags.items() if self.look_up(tag)[0]) / max(tags.total(), 1)


NO_MAP = TagMap("none", ())


def load_tagmap(name: str) -> TagMap:
    """A shipped map, `none`, or a table with the columns tag and upos, and perhaps feats, lemma and role."""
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
        if (role := row.get("role", "").lower()) and role not in ROLES:
            raise unknown("role", role, ROLES, place)
        lemmas = tuple(filter(None, row.get("lemma", "").lower().split("|")))
        rules.append(TagRule(row["tag"], lemmas, upos.upper(), feats, role))
    if not rules:
        raise CollocError(f"{path}: the tag map has no rows. Add one for each tag.")
    return TagMap(path.stem, tuple(rules))
