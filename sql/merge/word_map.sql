{% from "merge/macros.sql" import add_entries, codes %}
{% set columns = ["lemma", "form", "upos", "xpos", "feats", "surface", "lemma_missing"] %}
-- Gives the shards' words their codes in the corpus.
-- Leaves: word_map
{{ add_entries(corpus, shards, "words", "word", columns) }};

create or replace temp table word_map as
{{ codes(corpus, shards, "words", "word", columns) }};
