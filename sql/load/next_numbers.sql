-- Where the numbering of new text starts. A corpus without tokens still has the sentences of its phrasal verbs.
select
    greatest(
        {% for table in ["sentences", "repeated_sentences", "phrasal_verbs"] %}
        (select max(sentence) from {{ corpus }}.{{ table }}),
        {% endfor %}
        0
    ) + 1 as next_sentence,
    (select coalesce(max(document), 0) from {{ corpus }}.documents) as last_document
