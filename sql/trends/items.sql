{% from "lookup/wordlist_macros.sql" import items %}
{% from "score/marginals.sql" import decoded %}
-- The pairs and the words that are frequent enough to be tested, with their frequency in each part that has them.
-- Reads: pairs_by_part, trend_pairs, trend_places
-- Leaves: trend_items
create or replace temp table trend_items as
with pair_counts as (
    {% if has_windows %}
    select relation, base, collocate, part, frequency from pairs_by_part
    semi join trend_pairs using (relation, base, collocate)
    {% else %}
    select
        occurrences.relation,
        occurrences.base,
        occurrences.collocate,
        trend_places.part,
        count(*) as frequency
    from {{ corpus }}.occurrences as occurrences
    semi join trend_pairs using (relation, base, collocate)
    inner join trend_places on occurrences.{{ key }} = trend_places.{{ key }}
    group by all
    {% endif %}
),

folded as (
    select
        {% for name in ["relation", "base", "collocate"] %}
        trend_pairs.usual['{{ name }}'] as {{ name }},
        {% endfor %}
        pair_counts.part,
        sum(pair_counts.frequency)::bigint as frequency
    from pair_counts
    inner join trend_pairs using (relation, base, collocate)
    group by all
),

pairs as (
    select relation, base, collocate, list(part) as parts, list(frequency) as frequencies from folded
    group by all
),

frequent_words as (
    select * from ({{ items(corpus, unit) }})
    where list_contains($tags, upos) and {{ relations is none }}
    qualify sum(frequency) over (partition by item, pos) >= $min_freq
),

word_counts as (
    select
        tokens.word,
        trend_places.part,
        count(*) as frequency
    from {{ corpus }}.tokens as tokens
    semi join frequent_words using (word)
    inner join {{ corpus }}.sentences as sentences on tokens.sentence = sentences.sentence
    inner join trend_places on sentences.{{ key }} = trend_places.{{ key }}
    group by all
),

lemma_counts as (
    select
        frequent_words.item,
        frequent_words.pos,
        word_counts.part,
        sum(word_counts.frequency)::bigint as frequency
    from word_counts
    inner join frequent_words on word_counts.word = frequent_words.word
    group by all
)

select
    *,
    row_number() over () as item
from (
    select 'collocation' as kind, * exclude (corpus) from ({{ decoded(corpus, "pairs") }})
    union all by name
    select 'word' as kind, item as base, pos as base_pos, list(part) as parts, list(frequency) as frequencies
    from lemma_counts
    group by all
)
where list_sum(frequencies) >= $min_freq
