{% from "merge/macros.sql" import add_entries, codes %}
{% set columns = ["id", "head", "deprel", "space_after"] %}
-- Gives the shards' links their codes in the corpus.
-- Leaves: link_map
{{ add_entries(corpus, shards, "links", "link", columns) }};

create or replace temp table link_map as
{{ codes(corpus, shards, "links", "link", columns) }};
