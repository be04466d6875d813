"""Tells "has made a plan" from "has a plan", which most tag sets do not."""

import numpy as np

from colloc_duck.ingest.tagmap import ROLES

_AUXILIARY, _MAIN, _FINAL, _BETWEEN = ROLES.values()


def with_main_verb(roles: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The places of the words that may be auxiliaries and have a main verb, given each word's roles."""
    places = np.flatnonzero(roles != _BETWEEN)
    first, second = roles[places[:-1]], roles[places[1:]]
    leading = np.flatnonzero((first & _AUXILIARY != 0) & (second & (_MAIN | _FINAL) != 0))
    trailing = np.flatnonzero((first & _FINAL != 0) & (second & _AUXILIARY != 0))
    words, verbs = places[np.concatenate([leading, trailing + 1])], places[np.concatenate([leading + 1, trailing])]
    ends = lengths.cumsum()
    return words[np.searchsorted(ends, words, "right") == np.searchsorted(ends, verbs, "right")]
