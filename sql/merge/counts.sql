{% from "merge/macros.sql" import recoded %}
{% macro recoded_pair(row) -%}
{{ recoded(shard, "relation", "relations", row ~ ".relation") }}
{{ recoded(shard, "term", "bases", row ~ ".base") }}
{{ recoded(shard, "term", "collocates", row ~ ".collocate") }}
{%- endmacro %}
-- Appends one shard's occurrences, and puts its counts with those to be summed.
-- Reads: partial_counts, relation_map, term_map
insert into {{ corpus }}.occurrences
select found.* replace (
    relations.after as relation,
    bases.after as base,
    collocates.after as collocate,
    found.document + {{ shard.document_offset }} as document,
    found.sentence + {{ shard.sentence_offset }} as sentence
)
from {{ shard }}.occurrences as found
{{ recoded_pair("found") }};

insert into {{ corpus }}.phrasal_verbs
select phrasal.* replace (
    phrasal.sentence + {{ shard.sentence_offset }} as sentence,
    verbs.after as verb,
    terms.after as term
)
from {{ shard }}.phrasal_verbs as phrasal
{{ recoded(shard, "term", "verbs", "phrasal.verb") }}
{{ recoded(shard, "term", "terms", "phrasal.term") }};

insert into partial_counts
with counts as (
    select relation, base, collocate, frequency, documents, null as open_document from {{ shard }}.pairs
    -- A document that two shards share is named instead of counted.
    {% for document, table in shard.edges.items() %}
    union all
    select relation, base, collocate, 0 as frequency, -1 as documents, {{ document }} as open_document
    from {{ shard }}.{{ table }}
    {% endfor %}
)

select counts.* replace (
    relations.after as relation,
    bases.after as base,
    collocates.after as collocate,
    counts.open_document::integer + {{ shard.document_offset }} as open_document
)
from counts
{{ recoded_pair("counts") }};
