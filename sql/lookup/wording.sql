{% from "corpus/letters.sql" import lowered %}
{% from "corpus/printing.sql" import printed_within %}
{% from "corpus/text.sql" import in_order %}
{% from "lookup/wording_cited.sql" import cited with context %}
{% from "lookup/wording_macros.sql" import UNSPACED, rewritten, written with context %}
-- The wording of each pair. Its occurrences vote for the words that they keep, and each fault halves a vote.
-- Only the winner is printed.
-- Reads: worded, worded_tokens
with needed as materialized (
    select * from {{ corpus }}.words
    where word in (select worded_tokens.word from worded_tokens)
),

-- Whether each word `is_kept`. It has a `citation` if it is not printed as it stood, a hash of its `spelling`, and perhaps
-- a `pause` after it. A `sequel` is a preposition that follows the occurrence.
sifted as materialized ({{ written() if style.as_written else cited() }}),

spelled as materialized (
    select
        worded.pair,
        worded.occurrence,
        worded.weight,
        sums.* exclude (occurrence),
        (sums.faults, abs(worded.distance), worded.place, worded.distance) as preference
    from (
        select
            occurrence,
            sum(if(is_kept, spelling >> 16, 0))::bigint as spelling,
            sum(if(is_kept, faults, 0)) + max(if(is_kept, 0, faults)) as faults,
            any_value(sequel) as sequel
        from sifted
        group by occurrence
    ) as sums
    inner join worded on sums.occurrence = worded.occurrence
),

winners as (
    select
        pair,
        arg_min(occurrence, (-votes, preference)) as occurrence
    from (
        select
            pair,
            sum((weight * pow(2, 20 - faults))::bigint) as votes,
            arg_min(occurrence, preference) as occurrence,
            min(preference) as preference
        from spelled
        group by pair, spelling
    )
    group by pair
),

-- A preposition that mostly follows belongs to the wording: "take care of".
sequels as (
    select
        pair,
        sequel
    from spelled
    group by pair, sequel
    qualify sequel is not null and count(*) >= 3 and sum(weight) > 0.5 * sum(sum(weight)) over (partition by pair)
),

-- A run is words that stood together, and are printed as they stood.
runs as (
    select
        winners.pair,
        sifted.*,
        needed.form,
        needed.lemma,
        needed.surface,
        if(
            sifted.citation is null,
            sifted.id - row_number() over (partition by winners.pair, sifted.citation is null order by sifted.id),
            -sifted.id
        ) as run
    from sifted
    inner join winners on sifted.occurrence = winners.occurrence
    inner join needed on sifted.word = needed.word
    where sifted.is_kept
),

pieces as (
    select
        pair,
        place,
        {{ printed_within("runs") }} as as_written,
        case
            when citation is not null and (is_lowered or form[1] = lower(form[1])) then citation
            when citation is not null then upper(citation[1]) || citation[2:]
            when is_lowered then {{ lowered(corpus, "as_written") }}
            else as_written
        end as text,
        case
            when pause is not null then pause
            when lead(id) over so_far is not null then if(space_after, ' ', '')
            when citation is null and not space_after and regexp_matches(text, '\pL[''’]$') then ''
            else ' '
        end as gap
    from runs
    window so_far as (partition by pair, run order by id)
),

joined as (
    select
        pair,
        rtrim({{ in_order("text || gap", "place") }}, ' ') as text
    from pieces
    group by pair
)

select
    {% if style.as_written %}
    joined.text as wording
    {% else %}
    regexp_replace(
        {{ rewritten("joined.text || coalesce(' ' || sequels.sequel, '')", style.respell) }},
        ' ?([{{ UNSPACED }}]) ?', '\1', 'g'
    ) as wording
    {% endif %}
from range({{ batch.first }}, {{ batch.end }}) as asked (pair)
left join joined on asked.pair = joined.pair
left join sequels on asked.pair = sequels.pair
order by asked.pair
