{% from "merge/macros.sql" import gathered %}
-- The shards' word counts, under the corpus's codes.
-- Reads: word_map
-- Leaves: new_word_counts
create or replace temp view new_word_counts as
with counts as ({{ gathered(shards, "word_counts") }})

select
    word_map.after as word,
    counts.frequency
from counts
inner join word_map on counts.shard = word_map.shard and counts.word = word_map.before
