"""The labels that annotators choose from, and what each means for the gold standard."""

import re
import unicodedata

from colloc_duck.errors import CollocError
from colloc_duck.voice import option

Labels = dict[str, str]
ANSWERS = ("label", "lexical_function", "comment")  # The columns that an annotator fills in.
MEANINGS = ("accepted", "rejected", "doubt")
LABEL_SETS: dict[str, Labels] = {
    "garcia": {"collocation": "accepted", "non-collocation": "rejected", "doubt": "doubt"},
    # Saif and Aziz (2011)
    "arabic": {"T": "accepted", "N": "rejected", "NT": "doubt", "Err": "rejected"},
}
COMPARISON: Labels = {"A": "", "B": "", "similar": ""}
DIRECTION_MARKS = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"  # Invisible; right-to-left editors add them.

_GLOSSES = {
    "accepted": "The pair is a collocation.",
    "rejected": "The pair is not a collocation.",
    "doubt": "You cannot decide, even after reading the examples.",
}
_OWN_GLOSSES = {
    ("Err", "rejected"): "The pair comes from an error in the analysis of the words.",
    ("A", ""): "Column A is more informative.",
    ("B", ""): "Column B is more informative.",
    ("similar", ""): "Both columns are similarly informative, or similarly uninformative.",
}
_DROP_DOWN_CHARACTERS = 255  # Excel's limit
_EXAMPLE = "'idiom=accepted,support verb=accepted,free=rejected,unsure=doubt'"


def parse_labels(text: str) -> Labels:
    """A label set from its name, or from the user's `label=meaning,...`."""
    if named := LABEL_SETS.get(text.strip().lower()):
        return named
    labels: Labels = {}
    place = option("labels")
    for entry in unicodedata.normalize("NFC", unmarked(text)).split(","):
        label, _, meaning = (part.strip() for part in entry.partition("="))
        if not label or meaning.lower() not in MEANINGS:
            raise CollocError(
                f"{place}: {entry.strip()!r} is not a label and its meaning. Name {' or '.join(LABEL_SETS)}, or say "
                f"of each label whether it is accepted, rejected or doubt, as in {_EXAMPLE}."
            )
        if loose(label) in map(loose, labels):
            raise CollocError(f"{place} has {label!r} twice, counting other letter case and hyphens. Rename one.")
        if '"' in label or not label.isprintable():
            raise CollocError(f"{place}: a drop-down cannot offer {label!r}. Use printable characters, and no quotes.")
        labels[label] = meaning.lower()
    if not {"accepted", "rejected"} <= set(labels.values()):
        raise CollocError(f"{place} needs one label that is accepted and one that is rejected, as in {_EXAMPLE}.")
    if len(",".join(offered(labels).values())) > _DROP_DOWN_CHARACTERS:
        raise CollocError(f"{place}: a drop-down holds {_DROP_DOWN_CHARACTERS} characters in all. Shorten the labels.")
    return labels


def unmarked(text: str) -> str:
    return re.sub(DIRECTION_MARKS, "", text)


def offered(labels: Labels) -> dict[str, str]:
    """How a sheet spells each label. Autocomplete turns a typed N into NT, but not into [NT]."""

    def completes(typed: str, cell: str) -> bool:
        return cell != typed and cell.casefold().startswith(typed.casefold())

    return {
        label: f"[{label}]" if completes(label, "label") or any(completes(each, label) for each in labels) else label
        for label in labels
    }


def loose(label: str) -> str:
    """A label without what typing and autocorrection vary: letter case, width, a full stop, spaces and dashes."""
    return re.sub(r"(?<=\w)([\s_\-‐-―]+(?=\w)|\.$)", "", unicodedata.normalize("NFKC", label).casefold())


def spellings(labels: Labels) -> dict[str, str]:
    """The label that each loose spelling stands for. Yes and no do for a meaning that has only one label."""
    found: dict[str, str] = {}
    for meaning, words in [("accepted", ("1", "yes", "true")), ("rejected", ("0", "no", "false"))]:
        if len(own := [label for label in labels if labels[label] == meaning]) == 1:
            found |= dict.fromkeys(words, own[0])
    # Labels that are themselves numbers, as on a scale, would make 1 and 0 ambiguous.
    if any(map(str.isdigit, labels)):
        found = {}
    return found | {loose(cell): label for label, shown in offered(labels).items() for cell in (shown, label)}


def glosses(labels: Labels) -> dict[str, str]:
    """Each label, explained for the annotator."""
    return {label: _OWN_GLOSSES.get((label, meaning)) or _GLOSSES[meaning] for label, meaning in labels.items()}
