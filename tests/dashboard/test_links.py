"""No link leads to an error, and each count leads to as many lines."""

import re
from collections import defaultdict
from functools import cache, partial
from html import unescape
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.dashboard.app import create_app

LINK = re.compile(r'<a [^>]*?href="(/[^"#]*)[^"]*"[^>]*>(.*?)</a>', re.S)
COUNT = re.compile(r"([\d,]+)(?: occurrences?)?")


def crawl(fetch, pages, most=None):
    """Follows the pages' links, or at `most` so many of each kind on each. Returns the faults, and the counts tried."""
    faults, counts, pick = [], defaultdict(int), Random(0)

    def get(url):
        if (response := fetch(url)).status_code != 200:
            faults.append((url, response.status_code, re.findall('id="fault".*', response.text)))
        return response

    for page in pages:
        kinds = defaultdict(list)
        for url, text in dict.fromkeys(LINK.findall(get(page).text)):
            parts, count = urlsplit(url := unescape(url)), COUNT.fullmatch(text)
            values = parse_qs(parts.query)
            kinds[parts.path, *values, *values.get("count", [])].append(
                (url, count and "<bdi" not in text and count[1])
            )
        for links in kinds.values():
            for url, count in pick.sample(links, min(most or len(links), len(links))):
                shown = get(url).text
                if count:
                    counts[urlsplit(page).path] += 1
                    lines = shown.count('<td class="match">')
                    said = re.search(r'"lead">([\d,]+) hit', shown)
                    if not said or said[1] != count or lines != min(int(count.replace(",", "")), 50):
                        faults.append((page, url, count, said and said[1], lines))
    return faults, counts


# Each has a trap: one pair with other tags or the other way round, a name that is also a noun, a word with a space.
TEXTS = {
    ("news", "03.05.1999"): [
        "The/DET/3/det business/NOUN/3/compound day/NOUN/4/nsubj ends/VERB/0/root",
        "day/NOUN/2/compound business/NOUN/0/root",
        "make/VERB/0/root firm/ADJ/3/amod tea/NOUN/1/obj",
        "make/VERB/0/root firm/NOUN/3/compound tea/NOUN/1/obj",
        "more/ADJ/0/root and/CCONJ/3/cc more/ADV/1/conj",
    ],
    ("talk", "2004-01-02"): [
        "make/VERB/0/root Tea/PROPN/1/obj",
        "make/VERB/0/root up/ADP/1/compound:prt firm-tea/NOUN/1/obj",
        "the/DET/2/det tea/NOUN/3/nsubj make/VERB/0/root tea/NOUN/3/obj ,/PUNCT/3/punct the/PRON/3/dep",
    ],
    ("", ""): ["make/VERB/0/root firm/ADJ/3/amod tea/NOUN/1/obj", "drink/VERB/0/root firm/ADJ/3/amod tea/NOUN/1/obj"],
}


@pytest.fixture(scope="module")
def fetch(tmp_path_factory):
    folder, blocks = tmp_path_factory.mktemp("links"), []
    for number, ((genre, date), texts) in enumerate([*TEXTS.items()] * 2):
        for place, text in enumerate(texts * (number % 3 + 1) + texts[:1]):
            about = ["newdoc", f"meta::genre = {genre}", f"meta::date = {date}"][: 3 if genre else 1]
            blocks.append(sentence(text, *about * (not place)))
    blocks.append(sentence("make/VERB/0/root 10_000/NUM/3/nummod tea/NOUN/1/obj").replace("10_000", "10 000"))
    warehouse = Warehouse(folder / "w.duckdb", threads=1)
    for name, chosen in {"c": blocks, "d": blocks[4:15]}.items():
        (folder / f"{name}.conllu").write_text("".join(chosen), "utf-8")
        warehouse.load(folder / f"{name}.conllu", name, lang="en")
    return cache(partial(create_app(warehouse).test_client().get, follow_redirects=True))


@pytest.mark.parametrize(
    "pages",
    [
        ["/sketch?word=make", "/sketch?word=make+tea", "/sketch?word=tea&where=genre%3Dtalk&relation=obj"],
        ["/list?min_freq=3", "/", "/similar?word=make", "/graph?word=day", "/concordance?query=tea"],
        ["/examples?base=day&collocate=business", "/examples?base=make+up", "/examples?base=make+firm+tea"],
        ["/diff?word=tea&other=day", "/diff?word=tea&against=c&where=genre%3Dtalk"],
        ["/wordlist?pattern=[a-e].*|the", "/wordlist?by=form&pos=DET&where=genre%3Dtalk"],
        ["/ngrams?n=3&min_freq=1", "/ngrams?n=3&frames=1&by=lemma&min_freq=2&where=genre%3Dtalk"],
        ["/terms", "/terms?by=form&where=genre%3Dtalk"],
        ["/frequencies?query=make+*&by=upos", "/frequencies?query=[lemma='make'] [upos='ADJ']? []&slot=2"],
        ["/keywords?min_freq=1", "/keywords?by=collocation&min_freq=1&where=genre%3Dtalk"],
        ["/trends?word=day&by=date&bin=decade", "/trends?word=tea&by=genre&pattern=^.", "/trends?by=date&min_freq=5"],
        ["/breakdown?query=tea", "/breakdown?query=tea&collocate=make&by=document&where=genre%3Dtalk"],
    ],
    ids=lambda pages: urlsplit(pages[0]).path[1:],
)
def test_links_work_and_counts_are_exact(fetch, pages):
    faults, counts = crawl(fetch, pages)
    assert faults == []
    assert counts[urlsplit(pages[0]).path] >= 4
