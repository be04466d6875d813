"""Collocations as keywords: their wordings, and spellings that are no difference."""

from corpus_text import sentence

SPACED = sentence("fellow/ADJ/2/amod citizens/citizen/NOUN/0/root")
SPLIT = sentence("fellow/NOUN/3/compound -/PUNCT/3/punct citizens/citizen/NOUN/0/root")
WHOLE = sentence("fellow-citizens/fellow-citizen/NOUN/0/root !/PUNCT/1/punct")
REVERSED = sentence("citizen/NOUN/2/compound fellows/fellow/NOUN/0/root")
RAIN, STOP = sentence("heavy/ADJ/2/amod rain/NOUN/0/root"), sentence("./PUNCT/0/root")


def test_a_hyphen_makes_no_keyword(load, warehouse):
    # Each corpus has 60 tokens.
    texts = {"spaced": SPACED * 10 + RAIN * 10 + STOP * 20, "split": SPLIT * 10 + STOP * 30}
    for name, text in (texts | {"whole": WHOLE * 10 + STOP * 40, "other": REVERSED * 10 + STOP * 40}).items():
        load(text, f"{name}.conllu", name, lang="en")

    def found(corpus, against, **options):
        rows = warehouse.keywords(corpus, against, by="collocation", **options)
        return {row["wording"]: (row["frequency"], row["reference_frequency"]) for row in rows}

    assert found("split", "spaced") == found("split", "spaced", relation="compound") == found("split", "whole") == {}
    assert found("spaced", "split") == found("spaced", "whole") == {"heavy rain": (10, 0)}
    assert found("split", "spaced", negative=True) == {"heavy rain": (0, 10)}
    assert list(found("spaced", "other").values()) == [(10, 0), (10, 0)]
