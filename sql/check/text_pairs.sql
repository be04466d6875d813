{% from "score/marginals.sql" import decoded %}
-- Each pair of the text, wherever it occurs.
{{ decoded(corpus, corpus ~ ".occurrences") }}
