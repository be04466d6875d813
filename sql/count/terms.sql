{% from "count/macros.sql" import add_terms %}
-- Gives a code to each lemma that a grammar may pair.
-- Reads: spelled
{{ add_terms(corpus, "spelled") }}
