"""The parsers that a user can name."""

from collections.abc import Callable

from colloc_duck.errors import unknown
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.parsers.arabic import ArabicParser
    from colloc_duck.parsers.interface import Parser
    from colloc_duck.parsers.spacy_parser import SpacyParser
    from colloc_duck.parsers.udpipe_parser import UdpipeParser

PARSERS: dict[str, Callable[[str], "Parser"]] = {"spacy": SpacyParser, "udpipe": UdpipeParser, "arabic": ArabicParser}
# Languages whose raw text needs no parser to be named.
DEFAULT_PARSERS = {"ar": "arabic"}


def make_parser(name: str) -> "Parser":
    """The parser that `spacy:MODEL`, `udpipe:FILE` or `arabic` names."""
    kind, _, argument = name.strip().partition(":")
    if kind.lower() not in PARSERS:
        raise unknown("parser", name, ["spacy:MODEL", "udpipe:FILE", "arabic"])
    return PARSERS[kind.lower()](argument.strip())
