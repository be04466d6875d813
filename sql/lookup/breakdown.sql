{% from "corpus/collation.sql" import alphabetical %}
{% from "lookup/wordlist_macros.sql" import per_million %}
{% from "subcorpus/macros.sql" import key_of, matched %}
-- A frequency in each part of the corpus, with the part's size. `relative` is its rate over the whole corpus's.
-- Reads: described, hits, pair_occurrences, user_rows
with per_sentence as (
    select
        sentence,
        count(*) as frequency
    {% if is_pair %}from pair_occurrences{% else %}from hits{% endif %}

    group by all
),

-- Each document's share of each part, which leaves few rows to look up and to match the pattern on.
shares as (
    select
        described.document,
        {{ key_of(key_fields, key_fields) if key_fields else "value_0" }} as key,
        sum(per_sentence.frequency) as frequency,
        count(described.sentence) as sentences,
        sum(described.tokens) as tokens
    from described
    left join per_sentence on described.sentence = per_sentence.sentence
    group by all
),

labelled as (
    {% if key_fields %}
    select
        shares.*,
        listed.value_0 as label
    from shares
    left join (select distinct user_rows.key, user_rows.value_0 from user_rows) as listed on shares.key = listed.key
    {% else %}
    select
        *,
        key as label
    from shares
    {% endif %}
),

parts as (
    select
        {% if pattern %}
        {{ matched("label") }} as value,
        {% else %}
        nullif(label, '') as value,
        {% endif %}
        coalesce(sum(frequency), 0)::bigint as frequency,
        count(distinct document) filter (frequency > 0) as documents_with,
        count(distinct document) as documents,
        sum(sentences)::bigint as sentences,
        sum(tokens)::bigint as tokens
    from labelled
    group by all
)

select
    value,
    frequency,
    {{ per_million("frequency", "tokens") }} as per_million,
    coalesce(per_million / 1e6 * sum(tokens) over () / nullif(sum(frequency) over (), 0), 0) as relative,
    documents_with,
    documents,
    sentences,
    tokens
from parts
order by
    {% if sort != "value" %}{{ sort }} desc,{% endif %}
    try_cast(parts.value as double) nulls last, {{ alphabetical(corpus, "parts.value") }} nulls last, parts.value asc
