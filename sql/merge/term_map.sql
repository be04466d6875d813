{% from "merge/macros.sql" import add_entries, codes %}
{% set columns = ["lemma", "pos"] %}
-- Gives the shards' terms their codes in the corpus.
-- Leaves: term_map
{{ add_entries(corpus, shards, "terms", "term", columns) }};

create or replace temp table term_map as
{{ codes(corpus, shards, "terms", "term", columns) }};
