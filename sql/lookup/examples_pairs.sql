{% from "key.sql" import key %}
{% from "score/scope.sql" import in_relations %}
{% from "lookup/words_macros.sql" import among %}
{% from "score/marginals.sql" import decoded %}
-- The pairs that join any of some terms with any of some others, as given before the other way round.
with found as (
    select
        *,
        relation as relation_code,
        base as base_code,
        collocate as collocate_code,
        not ({{ among("base", firsts) }} and {{ among("collocate", seconds) }}) as is_reversed
    from {{ corpus }}.pairs
    where
        {{ among("base", firsts + seconds) }}
        and (
            ({{ among("base", firsts) }} and {{ among("collocate", seconds) }})
            or ({{ among("base", seconds) }} and {{ among("collocate", firsts) }})
        )
        and {{ in_relations(relations) }}
)

select * from ({{ decoded(corpus, "found") }})
order by frequency desc, is_reversed asc, {{ key() }}
