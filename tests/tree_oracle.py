"""Applies a grammar's dependency relations as the manual describes them, a word at a time."""

import re
from functools import cache

from oracle import lemma_of, sentences_of

OLD_LABELS = {"dobj": "obj", "nsubjpass": "nsubj:pass", "mwe": "fixed"}


def rewritten(lemma, upos, rewrites):
    for rule in rewrites:
        if rule.sign in lemma and (not rule.upos or upos in rule.upos):
            lemma = re.sub(rule.find, rule.replace, lemma)
    return lemma


def spelled(word, language):
    lemma = lemma_of(word)
    proper = {each.lower(): each for each in language.lists["proper_adjectives"]}
    if word["upos"] == "ADJ" and lemma in proper:
        return proper[lemma]
    if lemma.lower() == word["form"].lower() and word["upos"] != "ADP":
        return lemma
    return rewritten(lemma, word["upos"], language.lemma_marks) or lemma


def values(word, feature):
    found = dict(each.partition("=")[::2] for each in word["feats"].split("|")).get(feature)
    return found.split(",") if found else []


def meets(word, condition):
    def has(feature, wanted):
        return any(value in wanted or "*" in wanted for value in values(word, feature))

    return (
        not (word.get("is_function_noun") and condition.upos)
        and (not condition.upos or word["upos"] in condition.upos)
        and (not condition.lemma or word["lemma"].lower() in condition.lemma)
        and word["lemma"].lower() not in condition.not_lemma
        and all(has(*each) for each in condition.feats)
        and not any(has(*each) for each in condition.not_feats)
    )


@cache
def names_of(deprel):
    label = OLD_LABELS.get(deprel.split(":")[0], deprel)
    return {deprel, label, label.split(":")[0]}


def labelled(word, labels):
    return not names_of(word["deprel"]).isdisjoint(labels)


class Sentence:
    def __init__(self, words, grammar):
        self.grammar, self.language = grammar, grammar.language
        self.words = {word["id"]: dict(word, lemma=spelled(word, self.language), children=[]) for word in words}
        for word in self.words.values():
            listed = {word["lemma"], word["form"].lower()} & set(self.language.lists["function_nouns"])
            word["is_function_noun"] = word["upos"] == "NOUN" and listed
            if head := self.head(word):
                head["children"].append(word)

    def head(self, word):
        return self.words.get(word["head"])

    def fits(self, arc, dependent, attached):
        head = self.head(attached)
        is_labelled = labelled(attached, arc.deprel) and not labelled(attached, arc.not_deprel)
        return head and is_labelled and meets(head, arc.head) and meets(dependent, arc.dependent)

    def part(self, word):
        return word["form" if word["upos"] in ("VERB", "AUX") else "lemma"].lower()

    def term(self, word):
        parts = [
            (arc.name, child)
            for child in word["children"]
            for arc in self.grammar.joins
            if self.fits(arc, child, child) and (arc.name != "adverb" or child["id"] > word["id"])
        ]
        lemma, space = word["lemma"], self.language.space
        if particle := space.join(self.part(child) for kind, child in parts if kind != "reflexive"):
            pattern = self.language.particle if word["upos"] == "VERB" else "{verb}" + space + "{particle}"
            lemma = pattern.format(verb=lemma, particle=particle)
        if any(kind == "reflexive" for kind, _ in parts):
            lemma = rewritten(lemma, "VERB", self.language.reflexive)
        return lemma, word["upos"]

    def marker(self, arc, word):
        openers = [child for child in word["children"] if labelled(child, arc.marker_deprel)]
        parts = openers + [each for opener in openers for each in opener["children"] if labelled(each, ["fixed"])]
        barred = ["PUNCT", "SYM", *["PART"] * ("case" in arc.marker_deprel)]
        kept = [each for each in parts if each["upos"] not in barred]
        kept = [each for each in kept if each["lemma"] not in self.language.lists["not_prepositions"]]
        spellings = [self.part(each).replace(" ", "_") for each in sorted(kept, key=lambda each: each["id"])]
        return ("_" * len(self.language.space)).join(spellings)

    def stands_for(self, arc, word):
        if not any(meets(word, pronoun) for pronoun in self.grammar.relative_pronouns):
            return word
        verb = self.head(word)
        noun = verb and labelled(verb, ["acl"]) and self.head(verb)
        return noun if noun and noun["id"] < word["id"] < verb["id"] and arc.preposition is None else None

    def pairs(self, arc, word):
        if not self.head(word):
            return
        for attached in [word, *[self.head(word)] * labelled(word, arc.through or ["conj"])]:
            dependent = labelled(attached, arc.deprel) and self.stands_for(arc, word)
            if not dependent or not self.fits(arc, dependent, attached):
                continue
            head, children = self.head(attached), word["children"] + attached["children"]
            marker = self.marker(arc, word) or self.marker(arc, attached)
            if (
                arc.preposition in (None, bool(marker))
                and not (arc.distinct and dependent["lemma"].lower() == head["lemma"].lower())
                and (not arc.child or any(meets(child, arc.child) for child in word["children"]))
                and not (arc.not_child and any(meets(child, arc.not_child) for child in children))
                and not any(labelled(child, arc.not_child_deprel) for child in children)
            ):
                name = arc.name.replace("*", "_".join(values(word, arc.label)) if arc.label else marker)
                ends = [self.term(dependent), self.term(head)]
                yield name, *(sorted(ends) if arc.unordered else ends if arc.base == "dependent" else ends[::-1])


def tree_occurrences(text, grammar):
    arcs = [way for relation in grammar.relations for way in relation.ways]
    for document, words, _ in sentences_of(text):
        tree = Sentence(words, grammar)
        for word in tree.words.values():
            for arc in arcs:
                for pair in tree.pairs(arc, word):
                    yield document, *pair
