"""The patterns, classes and functions that a lexicon is written in."""

from typing import NamedTuple


class Pattern(NamedTuple):
    """The tags of a pattern's two words, and the relations of the built-in grammars that have it."""

    base_pos: str
    collocate_pos: str
    relations: tuple[str, ...]


WITH_PREPOSITION = "verb_prep_noun"
# A relation goes by what stands before its colon. One that has a pattern's own name has that pattern.
PATTERNS = {
    "verb_noun": Pattern("NOUN", "VERB", ("obj", "lvc")),
    "noun_verb": Pattern("NOUN", "VERB", ("nsubj",)),
    "adj_noun": Pattern("NOUN", "ADJ", ("amod", "predicative", "noun_adj")),
    "noun_noun": Pattern("NOUN", "NOUN", ("nmod", "compound", "noun_prep")),
    "adv_verb": Pattern("VERB", "ADV", ("advmod_verb", "verb_adv")),
    "adv_adj": Pattern("ADJ", "ADV", ("advmod_adj",)),
    WITH_PREPOSITION: Pattern("NOUN", "VERB", ("obl", "verb_prep")),
}
RELATIONS = {relation: name for name, pattern in PATTERNS.items() for relation in (name, *pattern.relations)}

KINDS = {
    "abstract": (
        *("act", "event", "speech", "thought", "feeling", "state", "quality", "relation", "rule", "problem"),
        *("amount", "money", "time", "weather", "illness", "perception", "text", "field"),
    ),
    "concrete": ("person", "organisation", "animal", "plant", "body", "food", "substance", "thing", "vehicle", "place"),
}
CLASSES = {name: kind for kind, names in KINDS.items() for name in names}

# After Mel'čuk's lexical functions, each with its heading in a sketch.
FUNCTIONS = {
    "intensify": "much, very or great",
    "weaken": "little or less",
    "praise": "good or right",
    "criticise": "bad or wrong",
    "do": "to do, have or undergo",
    "cause": "to bring about or increase",
    "begin": "to begin or grow",
    "end": "to stop, lose or remove",
    "fulfil": "to use or work as intended",
    "unit": "one piece",
    "group": "a group or quantity",
    "other": "other set phrases",
}
