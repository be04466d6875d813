"""Tells "has made a plan" from "has a plan", which most tag sets do not."""

import numpy as np

from colloc_duck.ingest.compiled import in_place
from colloc_duck.ingest.tagmap import ROLES

_AUXILIARY, _MAIN, _FINAL, _BETWEEN = ROLES.values()


@in_place
def find_auxiliaries(roles: np.ndarray, lengths: np.ndarray, found: np.ndarray) -> None:
    """Mark the words that may be auxiliaries and have a main verb in their sentence, given each word's roles."""
    start = 0
    for length in lengths:
        before = start
        for word in range(start + 1, start + length):
            if roles[before] & _AUXILIARY and roles[word] & (_MAIN | _FINAL):
                found[before] = True
            if roles[before] & _FINAL and roles[word] & _AUXILIARY:
                found[word] = True
            before = before if roles[word] == _BETWEEN else word
        start += length
