-- Whether a corpus is Arabic by its grammars or, if it names no language, by its first words.
select
    (select bool_or(arabic_spelling) from coded.grammars where corpus_id = {{ corpus.owner_id }})
    {% if not corpus.language %}
    or (select avg(regexp_matches(form, '\p{Arabic}')::integer) > 0.5 from (select form from {{ corpus }}.words limit 2000))
    {% endif %} as is_arabic
