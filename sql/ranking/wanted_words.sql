{% from "ranking/_words.sql" import paired_words %}
-- The words that need a vector: those in the pairs of some corpora, and in the candidates of some golds.
-- Reads: listed
{% for corpus in corpora %}
{{ paired_words(corpus) }}
union
{% endfor %}
{% for side in ["base", "collocate"] %}
select {{ side }} as lemma, coalesce({{ side }}_pos, '') as pos from coded.gold_candidates
where list_contains($golds::varchar[], gold)
{% if listed is not none %}
union
select {{ side }} as lemma, coalesce({{ side }}_pos, '') as pos from listed
{% endif %}
{{ "union" if not loop.last }}
{% endfor %}
order by lemma, pos
