-- Removes all that a corpus has besides its counts.
{% for table in ["token_codes", "sentences", "repeated_tokens", "repeated_sentences", "occurrences", "links"] %}
drop table {{ corpus }}.{{ table }};
{% endfor %}

update coded.corpora set has_tokens = false
where corpus_id = {{ corpus.id }};
