"""A checked grammar, in the shape that the SQL templates loop over."""

import re
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

FAMILY = ":*"


@dataclass(frozen=True)
class Condition:
    """What a word must be. An empty field asks nothing; `feats` pairs a feature with the values it may have."""

    upos: tuple[str, ...] = ()
    not_upos: tuple[str, ...] = ()
    xpos: str = ""
    lemma: tuple[str, ...] = ()
    not_lemma: tuple[str, ...] = ()
    feats: tuple[tuple[str, tuple[str, ...]], ...] = ()
    lemma_regex: str = ""

    @property
    def feature_patterns(self) -> list[str]:
        return [
            rf"(^|\|){re.escape(name)}=([^|]*,)?({'|'.join(map(re.escape, values))})(,|\||$)"
            for name, values in self.feats
        ]


@dataclass(frozen=True, kw_only=True)
class Relation:
    """One sample of pairs. A name that ends in `:*` is a family, whose members are named by a marker."""

    kind: ClassVar[str]
    name: str
    base: str
    description: str = ""
    base_heading: str = ""
    collocate_heading: str = ""
    unordered: bool = False

    @property
    def is_family(self) -> bool:
        return self.name.endswith(FAMILY)

    @property
    def marked(self) -> str | None:
        """The end, `base` or `collocate`, whose marginal is taken together with the marker."""
        return None

    @property
    def conditions(self) -> list[Condition]:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Arc(Relation):
    """A dependent and its head."""

    kind = "dependency"
    deprel: tuple[str, ...]
    not_deprel: tuple[str, ...]
    head: Condition
    dependent: Condition
    preposition: bool | None

    @property
    def marked(self) -> str | None:
        return ("base" if self.base == "dependent" else "collocate") if self.is_family else None

    @property
    def conditions(self) -> list[Condition]:
        return [self.head, self.dependent]


@dataclass(frozen=True)
class Slot:
    """One place in a tag sequence. `label` is `lemma` or a feature, which then goes into the relation's name."""

    condition: Condition
    role: str | None = None
    repeat: tuple[int, int] = (1, 1)
    absent: bool = False
    label: str | None = None


@dataclass(frozen=True)
class Placing:
    """One way to fill a sequence: its slots by distance from the pair's first word, and the distance of the second."""

    slots: dict[int, Slot]
    distance: int

    @property
    def labels(self) -> list[tuple[int, str]]:
        return [(offset, slot.label) for offset, slot in self.slots.items() if slot.label]


@dataclass(frozen=True, kw_only=True)
class TagSequence(Relation):
    """Two words in a run of words. `base` is `first` or `second`."""

    kind = "sequence"
    slots: tuple[Slot, ...]
    agree: tuple[str, ...]

    @property
    def layouts(self) -> list[Placing]:
        layouts = []
        for counts in product(*(range(slot.repeat[0], slot.repeat[1] + 1) for slot in self.slots)):
            run = [slot for slot, count in zip(self.slots, counts, strict=True) for _ in range(count)]
            first, second = (index for index, slot in enumerate(run) if slot.role)
            layouts.append(Placing({index - first: slot for index, slot in enumerate(run)}, second - first))
        return layouts

    @property
    def marked(self) -> str | None:
        labelled = [index for index, slot in enumerate(self.slots) if slot.label]
        if not labelled:
            return None
        roles = [slot.role for slot in self.slots[labelled[0] :] if slot.role]
        return roles[0] if roles else [slot.role for slot in self.slots if slot.role][-1]

    @property
    def conditions(self) -> list[Condition]:
        return [slot.condition for slot in self.slots]


@dataclass(frozen=True, kw_only=True)
class Window(Relation):
    """A node, which is the base, and each word near it in its sentence."""

    kind = "window"
    left: int
    right: int
    node: Condition
    collocate: Condition

    @property
    def offsets(self) -> list[int]:
        return [offset for offset in range(-self.left, self.right + 1) if offset]

    @property
    def conditions(self) -> list[Condition]:
        return [self.node, self.collocate]


@dataclass(frozen=True)
class Grammar:
    """`definition` is the TOML text, which a warehouse keeps."""

    name: str
    definition: str
    relations: tuple[Relation, ...]
    description: str = ""
    lowercase: bool = False
    arabic_spelling: bool = False
    particles: bool = False
    conjuncts: bool = False

    @property
    def bits(self) -> dict[Condition, int]:
        """A bit for each distinct condition, so that one integer says which of them a word meets."""
        distinct = dict.fromkeys(condition for relation in self.relations for condition in relation.conditions)
        return {condition: 1 << index for index, condition in enumerate(distinct)}
