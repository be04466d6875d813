"""Small CoNLL-U corpora for tests."""

import random


def sentence(words, *comments):
    """CoNLL-U from words written `form/UPOS/head/deprel` or `form/lemma/UPOS/head/deprel`, and then `/feats`."""
    lines = [f"# {comment}" for comment in comments]
    for number, word in enumerate(words.split(), 1):
        fields = word.split("/")
        feats = fields.pop() if "=" in fields[-1] else "_"
        form, lemma, upos, head, deprel = fields if len(fields) == 5 else [fields[0], *fields]
        lines.append(f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{deprel}\t_\t_")
    return "\n".join(lines) + "\n\n"


def tagged(words, *comments):
    """CoNLL-U without heads, from words written `form/UPOS`, `form/lemma/UPOS`, and then `/feats`."""
    parts = (word.rpartition("/") if "=" in word else (word, "", "") for word in words.split())
    return sentence(" ".join(f"{word}/_/_{slash}{feats}" for word, slash, feats in parts), *comments)


WORDS = ["a", "B", "b", "çé", "#", '"', "_", "NA", "null", "New York", "قرار", "x" * 13, "y" * 40, "=1+1", "it's"]
TAGS = ["NOUN", "NOUN", "NOUN", "VERB", "VERB", "ADJ", "ADJ", "ADV", "ADP", "DET", "PUNCT"]
LABELS = ["obj", "dobj", "obj:lvc", "amod", "amod", "nmod", "nmod:poss", "compound", "compound:prt", "nsubj", "conj"]
LABELS += ["case", "obl", "advmod", "nsubj:pass", "fixed"]


def top_of(word, heads):
    """Where the heads that are known so far lead."""
    return top_of(heads[word], heads) if word in heads else word


def random_corpus(seed, sentences=40, newdoc=0.2):
    """Awkward but valid CoNLL-U: odd words, ranges, empty nodes, missing lemmas and heads, several documents."""
    pick = random.Random(seed)
    lines = []
    for number in range(sentences):
        if pick.random() < newdoc:
            lines += [f"# newdoc id = d{seed}-{number}", f"# meta::genre = {pick.choice(['news', 'blog'])}"]
        lines += [f"# sent_id = s{number}", f"# speaker = {pick.choice('AB')}"]
        length, covered, heads = pick.randint(1, 14), 0, {}
        for place in range(1, length + 1):
            if covered < place < length and pick.random() < 0.1:
                covered = place + 1
                misc = pick.choice(["_", "SpaceAfter=No"])
                lines.append(f"{place}-{covered}\t{pick.choice(WORDS)}" + "\t_" * 7 + f"\t{misc}")
            head = pick.choice([each for each in range(length + 1) if each != place] * 5 + ["_"])
            heads[place] = head = 0 if top_of(head, heads) == place else head
            feats = pick.choice(["_", "Case=Gen", "Case=Acc|Number=Sing"])
            misc = pick.choice(["_", "SpaceAfter=No", "A=b|SpaceAfter=No|Z=y"]) if place > covered else "_"
            word = [pick.choice(WORDS), pick.choice(WORDS), pick.choice(TAGS), "X", feats]
            lines.append("\t".join(map(str, [place, *word, head, pick.choice(LABELS), "_", misc])))
            if place >= covered and pick.random() < 0.05:
                lines.append(f"{place}.1\tgap\tgap\tNOUN\t_\t_\t_\t_\t1:obj\t_")
        lines.append("")
    return "\n".join(lines) + "\n"
