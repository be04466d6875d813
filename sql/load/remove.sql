-- Removes $sources, whose sentences are in `leaving`, and their repeats.
-- Reads: leaving
insert into leaving
select repeats.sentence
from {{ corpus }}.repeated_sentences as repeats
inner join {{ corpus }}.documents as documents on repeats.document = documents.document
where documents.source in (select unnest($sources));

{% for table in ["token_codes", "sentences", "repeated_tokens", "repeated_sentences", "occurrences", "phrasal_verbs"] %}
delete from {{ corpus }}.{{ table }}
where sentence in (select leaving.sentence from leaving);
{% endfor %}

{% for table in ["documents", "invalid"] %}
delete from {{ corpus }}.{{ table }}
where source in (select unnest($sources));
{% endfor %}

delete from coded.sources
where corpus_id = {{ corpus.id }} and source in (select unnest($sources));
