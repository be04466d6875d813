{% from "count/macros.sql" import add_terms %}
-- Gives a code to each lemma that a grammar may pair.
-- Reads: spelled
{{ add_terms(corpus, "(from spelled where meets & %d != 0)" % (2 ** (grammar.paired | length) - 1)) }}
