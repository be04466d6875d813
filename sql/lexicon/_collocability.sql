{# Collocability: a logistic regression on the lexicon's ratings and the corpus's evidence. Stored views use this file.
   `row` has the key as text and the four counts. The joins' columns have a prefix, to stay out of the caller's way. #}

{# The pattern of each family of relations, for words with its tags or with none. A name therefore has no pattern. #}
{% macro patterns() -%}
select
    family as lexicon_family,
    pattern as lexicon_pattern,
    unnest([base_pos, base_pos, '', '']) as lexicon_base_pos,
    unnest([collocate_pos, '', collocate_pos, '']) as lexicon_collocate_pos
from (
    values
    {% for family, name in vocabulary.RELATIONS.items() %}
    ('{{ family }}', '{{ name }}', '{{ vocabulary.PATTERNS[name][:2] | join("', '") }}'){{ "," if not loop.last }}
    {% endfor %}
) as families (family, pattern, base_pos, collocate_pos)
{%- endmacro %}

{# The classes and the rating of a lemma as a noun: its own entry's, or else those of its longest listed ending. #}
{% macro noun_entry(lemma, language, ratings) -%}
select
    arg_min(split_part(nouns.classes, ',', 1), spellings.start) as lexicon_class,
    arg_min(nouns.rating, spellings.start) as lexicon_rating
from (
    select
        start,
        case when start = 0 then spelling else '*' || substr(spelling, start) end as word
    from (select lower(right({{ lemma }}, 60)) as spelling, unnest(range(least(length({{ lemma }}), 60) + 1)) as start)
) as spellings
inner join {{ ratings }} as nouns on spellings.word = nouns.word
where nouns.pattern = 'noun' and nouns.language = {{ language }}
{%- endmacro %}

{# Each collocate's rows, also under its reflexive spelling unless that has rows of its own. #}
{% macro collocate_entries(ratings) -%}
select * from (
    select *, unnest([word, reflexive]) as spelling from {{ ratings }}
    where pattern != 'noun'
)
where spelling is not null
qualify (spelling = word) = bool_or(spelling = word) over (partition by language, pattern, spelling, preposition)
{%- endmacro %}

{# A collocate's rating and function with each class that its rows name, or else with any other, and its best rating. #}
{% macro readings(ratings, by_class) -%}
select
    hash(concat_ws(chr(9), language, pattern, spelling, preposition)) as lexicon_entry,
    {% if by_class %}
    class as lexicon_class,
    -- A row that names the class itself comes before one that says abstract or concrete.
    arg_max(rating, named = class) as lexicon_rating,
    arg_max(coalesce(function, ''), named = class) as lexicon_function
from (
    select *, unnest(case named
        {% for kind, classes in vocabulary.KINDS.items() %}
        when '{{ kind }}' then {{ classes | list }}
        {% endfor %}
        else [named]
    end) as class
    from (select *, unnest(string_split(classes, ',')) as named from ({{ collocate_entries(ratings) }}))
    where named != ''
)
    {% else %}
    language as lexicon_language,
    pattern as lexicon_pattern,
    spelling as lexicon_word,
    preposition as lexicon_preposition,
    max(rating) filter (where classes = '') as lexicon_rating,
    max(function) filter (where classes = '') as lexicon_function,
    max(rating) as lexicon_best,
    arg_max(coalesce(function, 'free'), (rating, function)) as lexicon_best_function
from ({{ collocate_entries(ratings) }})
    {% endif %}
group by all
{%- endmacro %}

{# The joins that the macros below need after `from row`. `language` is SQL. #}
{% macro lexicon_joins(row, language, ratings="coded.ratings") -%}
left join lateral ({{ noun_entry(row ~ ".base", language, ratings) }}) as as_noun on true
left join ({{ patterns() }}) as patterned
    on
        -- Most relations have no colon, and splitting is slow.
        patterned.lexicon_family = case
            when contains({{ row }}.relation, ':') then split_part({{ row }}.relation, ':', 1) else {{ row }}.relation
        end
        and {{ row }}.base_pos = patterned.lexicon_base_pos
        and {{ row }}.collocate_pos = patterned.lexicon_collocate_pos
left join ({{ readings(ratings, by_class=false) }}) as with_any
    on
        with_any.lexicon_language = {{ language }}
        and with_any.lexicon_pattern = patterned.lexicon_pattern
        and with_any.lexicon_word = lower({{ row }}.collocate)
        and with_any.lexicon_preposition = case
            when patterned.lexicon_pattern = '{{ vocabulary.WITH_PREPOSITION }}'
                then replace(split_part({{ row }}.relation, ':', 2), '_', ' ')
            else ''
        end
left join ({{ readings(ratings, by_class=true) }}) as with_class
    on with_any.lexicon_entry = with_class.lexicon_entry and as_noun.lexicon_class = with_class.lexicon_class
{%- endmacro %}

{# What the collocate means with this base, or null. #}
{% macro lexical_function() -%}
nullif(coalesce(with_class.lexicon_function, with_any.lexicon_function), '')
{%- endmacro %}

{# The weights were fitted to the English gold of Garcia et al. (2019), and to nothing else. #}
{% set INTERCEPT = -8.36 %}
{% set PATTERN_WEIGHTS = {"adj_noun": 1.92, "noun_noun": -0.44} %}
{% set WEIGHTS = {
    "rating": 0.28, "best_rating": 0.25, "base_rating": 0.25,
    "standard_function": 0.45, "commonness": 0.29, "log_dice": 0.12
} %}

{# The value of one of WEIGHTS. An unlisted word is nearly free, and a verb or an adjective a middling base. #}
{% macro evidence(name, row) -%}
{% set is_covered = "(patterned.lexicon_pattern is not null)::integer" %}
{% if name == "rating" %}
coalesce(with_class.lexicon_rating, with_any.lexicon_rating, {{ is_covered }})
{% elif name == "best_rating" %}
coalesce(with_any.lexicon_best, {{ is_covered }})
{% elif name == "base_rating" %}
case when patterned.lexicon_pattern like 'adv%' then 5 else coalesce(as_noun.lexicon_rating, 2) * {{ is_covered }} end
{% elif name == "standard_function" %}
coalesce({{ lexical_function() }} != 'other', false)::integer
{% elif name == "commonness" %}
ln(1 + 10000 * {{ row }}.collocate_frequency::double / greatest({{ row }}.sample_size, 1))
{% else %}
case when {{ row }}.frequency > 0 then greatest(0, measure.log_dice(
    {{ row }}.frequency, {{ row }}.base_frequency, {{ row }}.collocate_frequency, {{ row }}.sample_size
)) else 0 end
{% endif %}
{%- endmacro %}

{% macro starting_odds() -%}
({{ INTERCEPT }}::double + case patterned.lexicon_pattern
    {% for pattern, weight in PATTERN_WEIGHTS.items() %}when '{{ pattern }}' then {{ weight }}::double {% endfor %}else 0
end)
{%- endmacro %}

{% macro collocability(row) -%}
1 / (1 + exp(-(
    {{ starting_odds() }}
    {% for name, weight in WEIGHTS.items() %}
    + {{ weight }}::double * {{ evidence(name, row) }}
    {% endfor %}
)))
{%- endmacro %}
