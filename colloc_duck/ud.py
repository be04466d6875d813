"""The parts of speech and the dependency labels of Universal Dependencies, which grammars ask for."""

UPOS = tuple("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
# Those of version 2, and then those that only version 1 has.
DEPRELS = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed
    flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative xcomp
    auxpass csubjpass dobj foreign mwe name neg nsubjpass remnant""".split()  # noqa: SIM905
)
