-- The tokens of some sentences that may be part of a hit.
-- Reads: query_sentences, query_within, query_words
select
    position,
    sentence,
    {% if links %}link,{% endif %}
    word
from {{ corpus }}.tokens
where
    sentence >= $start and sentence < $stop
    {% if narrowed %}and sentence in (select query_sentences.sentence from query_sentences){% endif %}
    {% if within %} and sentence in (select query_within.sentence from query_within){% endif %}

    and word {% if membership == "not in" %}not {% endif %}in (select query_words.word from query_words)
