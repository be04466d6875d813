"""A checked grammar, in the shape that the SQL templates loop over."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import ClassVar

from colloc_duck.grammars.language import Language

FAMILY = ":*"
Features = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Condition:
    """What a word must be. An empty field asks nothing; `feats` pairs a feature with the values it may have."""

    upos: tuple[str, ...] = ()
    not_upos: tuple[str, ...] = ()
    xpos: str = ""
    lemma: tuple[str, ...] = ()
    not_lemma: tuple[str, ...] = ()
    feats: Features = ()
    lemma_regex: str = ""
    not_feats: Features = ()

    @property
    def feature_patterns(self) -> list[tuple[str, bool]]:
        """Regular expressions for a word's features, each with whether it must match. * is any value."""
        return [
            (rf"(^|\|){re.escape(name)}=([^|]*,)?({'|'.join(map(_value_pattern, values))})(,|\||$)", is_wanted)
            for features, is_wanted in ((self.feats, True), (self.not_feats, False))
            for name, values in features
        ]


def _value_pattern(value: str) -> str:
    return "[^|]+" if value == "*" else re.escape(value)


@dataclass(frozen=True, kw_only=True)
class Relation:
    """One sample of pairs. A name that ends in `:*` is a family, whose members are named by a marker."""

    kind: ClassVar[str]
    name: str
    base: str
    description: str = field(default="", compare=False)
    base_heading: str = field(default="", compare=False)
    collocate_heading: str = field(default="", compare=False)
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
        """What the words of the pair, and those around it in a sequence, must be."""
        raise NotImplementedError

    @property
    def ways(self) -> "tuple[Relation, ...]":
        """The patterns whose pairs are summed in this relation."""
        return (self,)


@dataclass(frozen=True, kw_only=True)
class Arc(Relation):
    """A dependent and its head. With `through`, the word that hangs from the dependent by that label stands for it."""

    kind = "dependency"
    deprel: tuple[str, ...]
    head: Condition
    dependent: Condition
    not_deprel: tuple[str, ...] = ()
    through: tuple[str, ...] = ()
    preposition: bool | None = None
    marker_deprel: tuple[str, ...] = ("case",)
    label: str | None = None
    child: Condition | None = None
    not_child: Condition | None = None
    not_child_deprel: tuple[str, ...] = ()
    distinct: bool = False
    also: tuple["Arc", ...] = ()

    @property
    def ways(self) -> tuple["Arc", ...]:
        return (self, *self.also)

    @property
    def marked(self) -> str | None:
        return ("base" if self.base == "dependent" else "collocate") if self.is_family else None

    @property
    def conditions(self) -> list[Condition]:
        return [condition for way in self.ways for condition in (way.head, way.dependent)]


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
    language: Language | None = field(default=None, hash=False)
    lowercase: bool = False
    arabic_spelling: bool = False
    particles: bool = False
    reflexives: bool = False
    conjuncts: bool = False
    relatives: bool = False
    is_stored: bool = field(default=False, compare=False)

    @property
    def rules(self) -> "Grammar":
        """What decides the counts."""
        return replace(self, name="", definition="", description="")

    @cached_property
    def joins(self) -> list[Arc]:
        """The arcs whose two words are one lemma. Their names say how count/joined_words.sql spells it."""
        verb, any_word = Condition(("VERB",)), Condition()
        found: list[tuple[str, tuple[str, ...], Condition, Condition]] = []
        found += [("particle", ("compound:prt",), verb, any_word)] * self.particles
        if self.language:
            lists, reflexive = self.language.lists, Condition(("PRON",), feats=(("Reflex", ("Yes",)),))
            unmarked = Condition(("PRON",), lemma=lists["reflexive_pronouns"], not_feats=reflexive.feats)
            adverb = Condition(("ADV", "ADP"), lemma=lists["particle_adverbs"])
            found += [("adverb", ("advmod",), verb, adverb)] * (self.particles and bool(adverb.lemma))
            found += [("fixed", ("fixed",), Condition(("ADP",)), any_word)] * self.particles
            found += [("reflexive", ("expl:pv",), verb, any_word)] * self.reflexives
            for pronoun in [reflexive, *[unmarked] * bool(unmarked.lemma)] * self.reflexives:
                found.append(("reflexive", lists["reflexive_labels"], verb, pronoun))
        passives = ("expl:pass", "expl:impers")
        return [
            Arc(name=name, base="head", deprel=labels, not_deprel=passives, head=head, dependent=dependent)
            for name, labels, head, dependent in found
            if labels
        ]

    @cached_property
    def relative_pronouns(self) -> list[Condition]:
        """The words that stand for the noun which their clause modifies."""
        if not (self.relatives and self.language):
            return []
        listed = Condition(("PRON",), lemma=self.language.lists["relative_pronouns"])
        return [Condition(("PRON",), feats=(("PronType", ("Rel",)),)), *[listed] * bool(listed.lemma)]

    @cached_property
    def paired(self) -> list[Condition]:
        """The conditions whose words get terms."""
        return list(dict.fromkeys(condition for relation in self.relations for condition in relation.conditions))

    @cached_property
    def bits(self) -> dict[Condition, int]:
        """A bit for each distinct condition, so that one integer says which of them a word meets."""
        arcs = [way for relation in self.relations for way in relation.ways if isinstance(way, Arc)] + self.joins
        others = [each for arc in arcs for each in (arc.head, arc.dependent, arc.child, arc.not_child)]
        asking = [each for each in [*others, *self.relative_pronouns] if each and each != Condition()]
        return {condition: 1 << index for index, condition in enumerate(dict.fromkeys(self.paired + asking))}
