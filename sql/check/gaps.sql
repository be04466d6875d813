{% from "corpus/text.sql" import in_order %}
{% from "key.sql" import same_pair %}
-- Each doubtful collocate as a gap, with seven words on either side and the forms of its lemma.
-- Reads: text_pairs, text_places, text_doubts
with gaps as (
    select
        text_pairs.sentence,
        text_pairs.collocate_id as id,
        min(split_part(text_pairs.collocate, ' ', 1)) as lemma
    from text_pairs
    inner join text_doubts on {{ same_pair("text_pairs", "text_doubts") }}
    group by all
),

inflected as (
    select lower(lemma) as lemma, list(distinct lower(form)) as forms from {{ corpus }}.words
    group by all
)

select
    gaps.sentence,
    gaps.id,
    {% for side, sign, cut in [("before", "<", "right"), ("after", ">", "left")] %}
    {{ cut }}(coalesce({{ in_order("near.written", "near.id", "' '", "near.id " ~ sign ~ " gaps.id") }}, ''), 150)
        as {{ side }},
    {% endfor %}
    list_concat(any_value(inflected.forms), list(near.written) filter (near.id = gaps.id)) as forms
from gaps
inner join text_places as near on gaps.sentence = near.sentence and abs(gaps.id - near.id) <= 7
left join inflected on lower(gaps.lemma) = inflected.lemma
group by gaps.sentence, gaps.id
order by length(before || after), gaps.sentence, gaps.id
