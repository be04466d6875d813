{% from "key.sql" import KEY %}
{% from "lookup/wordlist_macros.sql" import items, named, per_million %}
{% from "score/marginals.sql" import decoded %}
{% set key = ["item", "pos"] if unit else KEY %}
{% set size = corpus.tokens %}
{% set both_sizes = size + reference_size %}
-- Keyness. An item's frequency in each corpus is set against that corpus's size in tokens.
-- Given the `row` of a collocation, the pairs and words that are counted for it on one `side` instead.
with
{% for name, each in [("focus", corpus), ("reference", reference)] %}
{{ name }}_counts as (
    {% if unit %}
    select
        item,
        pos,
        sum(frequency)::bigint as frequency
    from ({{ items(each, unit) }})
    {% if tags %}where upos in (select unnest($tags)){% endif %}

    group by all
    {% else %}
    with chosen as (
        select
            pairs.*,
            {% if relations is not none and (name == "reference") == negative %}
            pairs.relation in (select unnest($relations::bigint[])) as is_asked,
            {% else %}
            {{ (name == "reference") == negative }} as is_asked,
            {% endif %}
            -- Which end is the head, if the other one simply modifies it.
            if(shared.family in (select unnest($modifiers::varchar[])), shared.base_end, null) as base_end
        from {{ each }}.pairs as pairs
        inner join {{ each }}.relations as shared on pairs.relation = shared.relation
        where shared.family in (select unnest($families))
    )

    select * from ({{ decoded(each, "chosen") }})
    {% if (name == "reference") == negative %}where is_asked or base_end is not null{% endif %}

    {% endif %}
),
{% endfor %}

{% if not unit %}
-- A tagger may take a noun for a name, and more often in one corpus. So a pair with a name counts as the pair of nouns
-- that it resembles, if either corpus has that. A parser takes fellow-citizen for a compound of nouns, and fellow
-- citizen for an adjective and a noun. So a modifier and its head are one pair, whatever their tags and relation.
sides as (
    {% for name in ["focus", "reference"] %}
    select
        {{ key | join(", ") }},
        {{ "frequency" if loop.first else 0 }} as frequency,
        {{ 0 if loop.first else "frequency" }} as reference_frequency,
        is_asked,
        {{ not names }} and 'PROPN' in (base_pos, collocate_pos) as has_name,
        lower(case base_end when 'head' then collocate when 'dependent' then base end) as modifier,
        lower(case base_end when 'head' then base when 'dependent' then collocate end) as head
    from {{ name }}_counts
    {{ "union all" if loop.first }}
    {% endfor %}
),

folded as (
    select
        arg_min(
            struct_pack({{ key | join(", ") }}),
            (not is_asked, has_name, -frequency - reference_frequency, {{ key | join(", ") }})
        ) as pair,
        {% if row is defined %}
        list(struct_pack({{ key | join(", ") }})) filter ({{ "frequency" if is_own else "reference_frequency" }} > 0) as pairs,
        {% endif %}
        modifier,
        head,
        sum(frequency)::bigint as frequency,
        sum(reference_frequency)::bigint as reference_frequency,
        bool_and(has_name) as is_hidden
    from sides
    group by
        modifier, head, if(head is null, relation, null)
        {% for end in ["base", "collocate"] %}
        {% set is_nominal = not names and end ~ "_pos in ('NOUN', 'PROPN')" %}
        , case when head is null then if({{ is_nominal }}, lower({{ end }}), {{ end }}) end
        , case when head is null and not ({{ is_nominal }}) then {{ end }}_pos end
        {% endfor %}
    having bool_or(is_asked)
),

-- Other tokenisers leave a hyphenated pair whole. It counts towards the commonest pair that has its two halves.
hyphenated as (
    {% for each in [corpus, reference] %}
    select
        string_split(lower(words.lemma), '-') as halves,
        if({{ each == side if row is defined else "false" }}, words.word, null) as word,
        {{ "word_counts.frequency" if loop.first else 0 }} as frequency,
        {{ 0 if loop.first else "word_counts.frequency" }} as reference_frequency
    from {{ each }}.words as words
    inner join {{ each }}.word_counts as word_counts on words.word = word_counts.word
    where len(halves) = 2
    {{ "union all" if loop.first }}
    {% endfor %}
),

left_whole as (
    select
        folded.modifier,
        folded.head,
        list(hyphenated.word) filter (hyphenated.word is not null) as words,
        sum(hyphenated.frequency)::bigint as frequency,
        sum(hyphenated.reference_frequency)::bigint as reference_frequency
    from hyphenated
    inner join folded on list_sort(hyphenated.halves) = list_sort([folded.modifier, folded.head])
    where folded.head is not null
    group by folded.modifier, folded.head, folded.frequency + folded.reference_frequency
    qualify row_number() over (
        partition by list_sort([folded.modifier, folded.head])
        order by folded.frequency + folded.reference_frequency desc, folded.head asc
    ) = 1
),

compared as (
    select
        unnest(folded.pair),
        folded.frequency + coalesce(left_whole.frequency, 0) as frequency,
        folded.reference_frequency + coalesce(left_whole.reference_frequency, 0)
        {% if rest %}- folded.frequency - coalesce(left_whole.frequency, 0){% endif %} as reference_frequency,
        {% if row is defined %}folded.pairs, left_whole.words,{% endif %}
        folded.is_hidden
    from folded
    left join left_whole on folded.modifier = left_whole.modifier and folded.head = left_whole.head
    {% if tags %}where list_has_any($tags, [folded.pair['base_pos'], folded.pair['collocate_pos']]){% endif %}

),
{% else %}
compared as (
    select
        {{ key | join(", ") }},
        coalesce(focus_counts.frequency, 0) as frequency,
        coalesce(reference_counts.frequency, 0)
        {% if rest %}- coalesce(focus_counts.frequency, 0){% endif %} as reference_frequency,
        false as is_hidden
    from focus_counts
    {{ "right" if negative else "left" }} join reference_counts using ({{ key | join(", ") }}) -- noqa: ST07
),
{% endif %}

rated as (
    select
        *,
        {{ per_million("frequency", size) }} as per_million,
        {{ per_million("reference_frequency", reference_size) }} as reference_per_million,
        frequency + reference_frequency as both_frequencies
    from compared
    where {{ "reference_frequency" if negative else "frequency" }} >= greatest($min_freq, 1)
),

scored as (
    select
        *,
        -- Rayson and Garside (2000): 2 Σ O ln(O / E) over the two corpora, whose O - E cancel. It is signed here.
        measure.simple_ll(frequency, {{ size }}, both_frequencies, {{ both_sizes }})
        - measure.simple_ll(
            reference_frequency, {{ reference_size }}, both_frequencies, {{ both_sizes }}
        ) as log_likelihood,
        measure.log_ratio(frequency, {{ size }}, both_frequencies, {{ both_sizes }}) as log_ratio,
        -- Kilgarriff (2009)
        (per_million + $smoothing) / (reference_per_million + $smoothing) as simple_maths
    from rated
    where per_million {{ "<" if negative else ">" }} reference_per_million
)

{% if row is defined %}
select pairs, words from compared
where true{% for name in key %} and {{ name }} = {{ bind(row[name]) }}{% endfor %}

{% else %}
select
    {{ named(unit, "scored") if unit else key | join(", ") }},
    scored.frequency,
    scored.reference_frequency,
    scored.per_million,
    scored.reference_per_million,
    scored.log_likelihood,
    scored.log_ratio,
    scored.simple_maths,
    count(*) filter (not scored.is_hidden) over () as total,
    count(*) filter (scored.is_hidden) over () as hidden
from scored
qualify not scored.is_hidden or total = 0
order by
    scored.{{ keyness }} {{ "asc" if negative else "desc" }},
    scored.both_frequencies desc,
    {{ key | join(" asc, ") }} asc
{% if top is not none %}limit $top{% endif %}
{% endif %}
