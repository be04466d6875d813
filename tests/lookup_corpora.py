"""Small corpora for the tests of look-ups and of the dashboard."""

from corpus_text import random_corpus

from colloc_duck import Warehouse


def random_warehouse(folder, seed, size):
    (folder / "c.conllu").write_text(random_corpus(seed, size), "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    warehouse.load(folder / "c.conllu")
    return warehouse


def parsed(*words, comments=()):
    """CoNLL-U from `(form, lemma, upos, head, deprel)` with any characters. No space precedes punctuation."""
    lines = [f"# {comment}" for comment in comments]
    for number, (form, lemma, upos, head, deprel) in enumerate(words, 1):
        misc = "SpaceAfter=No" if number < len(words) and words[number][2] == "PUNCT" else "_"
        lines.append("\t".join(map(str, [number, form, lemma, upos, "_", "_", head, deprel, "_", misc])))
    return "\n".join(lines) + "\n\n"


def judge(warehouse, corpus, verdicts):
    """Store verdicts on `obj` pairs, given by base and collocate."""
    with warehouse.writing() as session:
        for (base, collocate), verdict in verdicts.items():
            session.run(
                "insert into coded_rounds.outcomes by name select 'r' as round, 1 as number, "
                "$base || $collocate as id, $corpus as corpus, "
                "'obj' as relation, $base as base, $collocate as collocate, $verdict as verdict, "
                "false as is_final, 3 as votes",
                corpus=corpus,
                base=base,
                collocate=collocate,
                verdict=verdict,
            )


ARABIC = "".join(
    parsed(
        (*verb, "VERB", 0, "root"),
        (*subject, "NOUN", 1, "nsubj"),
        (noun, "قَرَار", "NOUN", 1, "obj"),
        (*adjective, "ADJ", 3, "amod"),
        (".", ".", "PUNCT", 1, "punct"),
        comments=["newdoc"],
    )
    for verb, subject, noun, adjective in [
        (("اتخذ", "اِتَّخَذ"), ("الوزير", "وَزِير"), "القرار", ("الصعب", "صَعب")),
        (("اتخذ", "اِتَّخَذ"), ("المجلس", "مَجلِس"), "قراراً", ("جديداً", "جَدِيد")),
        (("اتخذت", "اِتَّخَذ"), ("الحكومة", "حُكُومَة"), "قرارات", ("صعبة", "صَعب")),
        (("أصدر", "أَصدَر"), ("القاضي", "قَاضِي"), "القرار", ("الجديد", "جَدِيد")),
        (("أصدر", "أَصدَر"), ("الوزير", "وَزِير"), "القرار", ("الأخير", "أَخِير")),
    ]
)

HTML = '"><img src=x onerror=alert(1)></script><b>'
SQL = "'); drop table words; -- $word {{ 7*7 }} {word}"
FORMULA = "=cmd|'/c calc'!A1"
HOSTILE_WORDS = [HTML, SQL, FORMULA]
# Each is the object of each, the preposition of each, a document's name and a genre.
HOSTILE = "".join(
    parsed(
        (verb, verb, "VERB", 0, "root"),
        (noun, noun, "NOUN", 1, "obj"),
        (verb, verb, "ADP", 4, "case"),
        (noun, noun, "NOUN", 1, "obl"),
        comments=[f"newdoc id = {noun}", f"meta::genre = {verb}", f"sent_id = {verb}"],
    )
    for verb in HOSTILE_WORDS
    for noun in HOSTILE_WORDS * 2
)
