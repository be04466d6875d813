"""The parsers that a user can name, and the one that a language gets if they name none."""

import re
from collections.abc import Callable
from importlib.metadata import entry_points
from importlib.util import find_spec

from colloc_duck.errors import CollocError, unknown
from colloc_duck.lazy import lazy_imports
from colloc_duck.voice import option

with lazy_imports():
    from colloc_duck.parsers.arabic import ArabicParser
    from colloc_duck.parsers.interface import Parser
    from colloc_duck.parsers.plain import PlainParser
    from colloc_duck.parsers.spacy_parser import SpacyParser
    from colloc_duck.parsers.udpipe_parser import UdpipeParser

PARSERS: dict[str, Callable[[str], "Parser"]]
PARSERS = {"spacy": SpacyParser, "udpipe": UdpipeParser, "arabic": ArabicParser, "plain": PlainParser}
# Languages with a parser of their own, and the package that it needs.
_OWN_PARSERS = {"ar": ("arabic", "farahidi")}
# The small pipeline of each language at spacy.io/models.
_NEWS = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
_SMALL_MODELS = {code: f"{code}_core_news_sm" for code in _NEWS.split()}
_SMALL_MODELS |= {"en": "en_core_web_sm", "zh": "zh_core_web_sm", "no": "nb_core_news_sm"}
_PREFERRED = {"lg": 0, "md": 1, "sm": 2}


def make_parser(name: str) -> "Parser":
    """The parser that `spacy:MODEL`, `udpipe:FILE`, `arabic` or `plain` names."""
    kind, _, argument = name.strip().partition(":")
    if kind.lower() not in PARSERS:
        raise unknown("parser", name, ["spacy:MODEL", "udpipe:FILE", "arabic", "plain"])
    return PARSERS[kind.lower()](argument.strip())


def installed_parser(language: str | None, file: str) -> str:
    """The name of the parser for a language. Of several spaCy pipelines, that is the largest that suits a CPU."""
    plain = f"Or pass {option('parser', 'plain')}, which needs no model, and gives windows, n-grams and concordances."
    fault = f"{file}: this is raw text, which needs a parser"
    if not language:
        raise CollocError(
            f"{fault}. Name its language, as in {option('lang', 'en')}, to use the one installed. {plain}"
        )
    code = re.split("[-_]", language)[0]
    small = _SMALL_MODELS.get(code)
    prefix = (small or code).partition("_")[0] + "_"
    models = [each.name for each in entry_points(group="spacy_models") if each.name.startswith(prefix)]
    if code in _OWN_PARSERS:
        name, package = _OWN_PARSERS[code]
        if find_spec(package):
            return name
        cure = f'In a clone of colloc-duck, run: pip install ".[{name}]"'
    elif models and find_spec("spacy"):
        return "spacy:" + min(models, key=lambda name: ("_core_" not in name, _PREFERRED.get(name[-2:], 3), name))
    elif small:
        cure = f"Run: {'' if find_spec('spacy') else 'pip install spacy && '}python -m spacy download {small}"
    else:
        cure = f"spaCy has none for that code. If UDPipe has a model, pass {option('parser', 'udpipe:FILE')}."
    raise CollocError(f"{fault}, and none is installed for {language!r}. {cure}\n{plain}")
