{% from "lookup/words_macros.sql" import among %}
{% from "corpus/text.sql" import in_order, opens_token, printed, spaced %}
{% set joined_words = 5 %}
-- Concordance lines in the text's own spacing. A multiword token is printed whole, also if only part of it is a hit.
-- Reads: shown_hits
with shown as (
    select * from shown_hits
    where line between $first_line and $last_line
),

wanted as (
    select
        *,
        unnest(range(first - $context - {{ joined_words }}, last + $context + {{ joined_words }} + 1)) as position
    from shown
),

spelled as (
    select
        wanted.*,
        links.id,
        {{ printed("words") }} as spelling,
        links.space_after,
        count(*) filter ({{ opens_token("words") }}) over (partition by wanted.line order by wanted.position) as unit
    from {{ corpus }}.tokens as tokens
    inner join wanted on tokens.position = wanted.position and tokens.sentence = wanted.sentence
    inner join {{ corpus }}.words as words on tokens.word = words.word
    inner join {{ corpus }}.links as links on tokens.link = links.link
    {% if sentences is not none %}where {{ among("tokens.sentence", sentences) }}{% endif %}

),

units as (
    select
        line,
        unit,
        case when max(position) < first then -1 when min(position) > last then 1 else 0 end as side,
        {{ spaced("max(spelling)", "bool_or(space_after)") }} as text,
        min(id) filter (position = first) as first_id,
        min(id) filter (position = last) as last_id
    from spelled
    group by line, unit, first, last
    having max(position) >= first - $context and min(position) <= last + $context
),

lines as (
    select
        line,
        coalesce({{ in_order("text", "unit", only="side = -1") }}, '') as before_hit,
        coalesce({{ in_order("text", "unit", only="side = 0") }}, '') as hit,
        coalesce({{ in_order("text", "unit", only="side = 1") }}, '') as after_hit,
        min(first_id) as first_id,
        min(last_id) as last_id
    from units
    group by line
)

select
    lines.line,
    lines.before_hit as "left",
    rtrim(lines.hit, ' ') as match,
    rtrim(if(ends_with(lines.hit, ' '), ' ', '') || lines.after_hit, ' ') as "right",
    sources.name as source,
    coded.doc_id(documents.comments) as doc_id,
    coded.sent_id(sentences.comments) as sent_id,
    shown.sentence,
    lines.first_id,
    lines.last_id
from lines
inner join shown on lines.line = shown.line
inner join {{ corpus }}.sentences as sentences on shown.sentence = sentences.sentence
inner join {{ corpus }}.documents as documents on sentences.document = documents.document
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
{% if sentences is not none %}where {{ among("sentences.sentence", sentences) }}{% endif %}

order by lines.line
