-- The most tokens that can meet each condition.
-- Reads: query_words
select
    {% for condition in conditions %}
    coalesce(
        sum(word_counts.frequency) filter (query_words.meets & {{ 2 ** loop.index0 }} != 0), 0
    )::bigint as bound_{{ loop.index0 }}{{ "," if not loop.last }}
    {% endfor %}
from {{ corpus }}.word_counts as word_counts
inner join query_words on word_counts.word = query_words.word
