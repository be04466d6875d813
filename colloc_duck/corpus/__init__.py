"""Loads, counts and merges corpora, and selects subcorpora."""
