{% from "lookup/cql_macros.sql" import passes %}
-- The column that a test of `pos` reads: the one that has such a tag or, if both do, the one that the files call pos.
-- That is xpos for tagged files, whose upos comes from a tag map.
with loaded as (
    select
        bool_or(contains(options, '"xpos"')) as names_xpos,
        bool_or(contains(options, '"upos"') or contains(options, '"parser"')) as has_upos
    from coded.sources
    where corpus_id = {{ corpus.owner_id }}
),

found as (
    select
        bool_or({{ passes(corpus, "upos", test, bind) }}) as in_upos,
        coalesce(bool_or({{ passes(corpus, "xpos", test, bind) }}), false) as in_xpos,
        (select bool_and(links.deprel is null) from {{ corpus }}.links as links) as is_unparsed
    from (select distinct words.upos, words.xpos from {{ corpus }}.words as words)
)

select
    case
        when not found.in_xpos then 'upos'
        when not found.in_upos then 'xpos'
        when not loaded.has_upos and (loaded.names_xpos or found.is_unparsed) then 'xpos'
        else 'upos'
    end as name
from found, loaded
