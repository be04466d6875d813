{% from "corpus/letters.sql" import lowered %}
{% from "corpus/printing.sql" import printed_within %}
{% from "corpus/text.sql" import running_text %}
-- The terms, best first, in their commonest wording. The score is a logistic regression's log odds of being a term.
-- Given one `term`, its candidate instead.
-- Reads: term_counts, term_features, term_variants
with ranked as (
    select
        term_counts.*,
        round(
            0
            {% for feature, pair in weights.items() %}
            + features.{{ feature }} * if(features.length > 1, {{ pair[1] }}, {{ pair[0] }})
            {% endfor %},
            6
        ) as score,
        count(*) over () as total
    from term_features as features
    inner join term_counts on features.candidate = term_counts.candidate
    {% if multiword %}where features.length - features.hyphens > 1{% endif %}

    order by score desc, term_counts.frequency desc, term_counts.items asc
    {% if top is not none %}limit $top{% endif %}

),

written as (
    select
        term_variants.*,
        words.form,
        words.surface,
        {{ unit.by == "lemma" }} and words.upos = 'NOUN' and lower(words.form) = lower(words.lemma) as is_plain_noun,
        -- Such a word may owe its capital to its place.
        term_variants.opens and term_variants.id = 1 and words.upos != 'PROPN'
        and regexp_matches(words.lemma, '^\p{Ll}') and not regexp_matches(words.form, '.\p{Lu}') as is_small
    from term_variants
    semi join ranked on term_variants.candidate = ranked.candidate
    inner join {{ corpus }}.words as words on term_variants.word = words.word
),

printed as (
    select
        *,
        {{ printed_within("written") }} as text
    from written
    window so_far as (partition by variant order by id)
),

wordings as (
    select
        candidate,
        -- A noun in its dictionary form is preferred, unless that is rare.
        any_value(weight) * pow(5, count(*) filter (is_plain_noun)) as weight,
        {{ running_text("if(is_small, " ~ lowered(corpus, "text") ~ ", text)", "space_after", "id") }} as term
    from printed
    group by candidate, variant
),

commonest as (
    select
        candidate,
        term
    from wordings
    group by candidate, term
    -- Of two that are as common, the one with small letters comes last in the alphabet.
    qualify row_number() over (partition by candidate order by sum(weight) desc, lower(term) asc, term desc) = 1
)

{% if term is defined %}
select candidate from commonest
where term = $term
{% else %}
select
    commonest.term,
    ranked.frequency,
    ranked.documents,
    ranked.score,
    ranked.total
from ranked
inner join commonest on ranked.candidate = commonest.candidate
order by ranked.score desc, ranked.frequency desc, ranked.items asc
{% endif %}
