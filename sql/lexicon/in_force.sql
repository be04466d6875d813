-- A language's entries: the user's own, and the shipped ones of all other words. A noun has the pattern 'noun'.
-- Reads: shipped
with entries as (
    select
        coalesce(nullif(pattern, ''), 'noun') as pattern,
        concat(collocate, noun) as word,
        coalesce(preposition, '') as preposition,
        concat(bases, classes) as classes,
        rating::integer as rating,
        nullif(function, '') as function,
        lexicon is not null as is_own
    from (
        select * from shipped
        union all by name
        select * from coded.lexicon_entries
        where lexicon = $name
    )
)

select
    $language::varchar as language,
    *,
    -- Grammars join a verb with its reflexive pronoun, and the lexicon lists it without.
    case when pattern in ('verb_noun', 'noun_verb', 'verb_prep_noun') then nullif(
        {% for _ in reflexive %}regexp_replace({% endfor %}word
        {% for rule in reflexive %}, {{ bind(rule.find) }}, {{ bind(rule.replace) }}){% endfor %}, word
    ) end as reflexive
from entries
qualify is_own = bool_or(is_own) over (partition by pattern, word, preposition)
order by pattern, word, preposition, classes
