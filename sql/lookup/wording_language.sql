-- The language whose citation forms a corpus gets. It is Arabic under an Arabic grammar or, if the corpus names no
-- language, when its first words are Arabic.
select
    case
        when (select bool_or(arabic_spelling) from coded.grammars where corpus_id = {{ corpus.owner_id }}) then 'ar'
        {% if corpus.language %}
        else regexp_extract(lower({{ bind(corpus.language) }}), '^[a-z]+')
        {% else %}
        when (
            select avg(regexp_matches(form, '\p{Arabic}')::integer) > 0.5
            from (select form from {{ corpus }}.words limit 2000)
        ) then 'ar'
        {% endif %}
    end as language_code
