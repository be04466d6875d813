{% from "count/macros.sql" import meets %}
{% from "lookup/examples_macros.sql" import drawn %}
{% set window = family.relation %}
-- A window's occurrences are not stored, so those of the wanted pairs are found again among the tokens.
-- Reads: lexicon, wanted
insert into window_occurrences
with own as (
    select * from wanted
    where relation = {{ family.first }}
),

{% for end, condition in [("base", window.node), ("collocate", window.collocate)] %}
{{ end }}s as (
    select
        tokens.*,
        lexicon.term
    from {{ corpus }}.tokens as tokens
    inner join lexicon on tokens.word = lexicon.word
    where {{ meets(grammar, condition, "lexicon.meets") }} and lexicon.term in (select own.{{ end }} from own)
),
{% endfor %}

found as (
    select
        own.*,
        bases.sentence,
        links.id as base_id,
        links.id + steps.step as collocate_id
    from bases
    cross join unnest([{{ window.offsets | join(", ") }}]) as steps (step)
    inner join collocates on bases.position + steps.step = collocates.position and bases.sentence = collocates.sentence
    inner join own on bases.term = own.base and collocates.term = own.collocate
    inner join {{ corpus }}.links as links on bases.link = links.link
)

select * exclude (frequency) from found
where {{ drawn("found", "frequency") }}
