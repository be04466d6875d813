{% from "score/rankings.sql" import score %}
-- The n-grams or the frames to list, with their scores. Spelling them in the same query would need too much memory.
-- Reads: grams
-- Leaves: gram_scores
create or replace temp table gram_scores as
with listed as (
    select * from grams
    where documents >= $min_docs
),

-- A fragment is exactly as frequent as a listed sequence that has one more word.
fragments as (
    select
        unnest([codes[:-2], codes[2:]]) as codes,
        frequency
    from listed
    where {{ fold }} and len(codes) > {{ lengths[0] }}
),

-- A sequence is scored as a pair: its first word and the rest, and its last word and the rest. The weaker one counts.
-- A frame's pair is what stands on either side of its slot.
cuts as (
    select
        listed.*,
        unnest({{ "[list_position(listed.codes, 0) - 1]" if frames else "[1, len(listed.codes) - 1]" }}) as cut
    from listed
    anti join fragments on listed.codes = fragments.codes and listed.frequency = fragments.frequency
),

tables as (
    select
        cuts.*,
        firsts.frequency as base_frequency,
        seconds.frequency as collocate_frequency,
        -- No cell may be negative, as one would be where a word repeats.
        greatest({{ corpus.tokens }}, firsts.frequency + seconds.frequency - cuts.frequency) as sample_size
    from cuts
    inner join grams as firsts on cuts.codes[:cuts.cut] = firsts.codes
    inner join grams as seconds on cuts.codes[cuts.cut + {{ 2 if frames else 1 }}:] = seconds.codes
)

select
    {% for ranking in rankings if ranking.name != "frequency" %}
    min({{ score(ranking, "tables") }}) as {{ ranking.name }},
    {% endfor %}
    codes,
    frequency,
    documents,
    fillers,
    commonest
from tables
group by all
