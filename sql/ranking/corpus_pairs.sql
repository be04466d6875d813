{% from "score/marginals.sql" import decoded %}
-- A corpus's pairs with their key as text.
-- Leaves: corpus_pairs
create or replace temp view corpus_pairs as
{{ decoded(corpus, corpus ~ ".pairs") }}
