{% from "corpus/codes.sql" import family_of, marker_of %}
{# Whether a row is in a set of sentences. #}
{% macro selected(selection, sentence="sentence") -%}
({{ sentence }} between {{ selection.first }} and {{ selection.last }}
{%- if selection.table %} and {{ sentence }} in (select chosen.sentence from {{ selection.table }} as chosen){% endif %})
{%- endmacro %}

{# Whether a word meets one of a grammar's conditions, given its `meets` from the lexicon. #}
{% macro meets(grammar, condition, column) -%}
({{ column }} & {{ grammar.bits[condition] }} != 0)
{%- endmacro %}

{# A value of the token so many places on, in a select with the window `running`. #}
{% macro neighbour(value, offset) -%}
{% if offset > 0 %}lead({{ value }}, {{ offset }}) over running
{%- elif offset < 0 %}lag({{ value }}, {{ -offset }}) over running
{%- else %}{{ value }}{% endif %}
{%- endmacro %}

{# Gives codes to the lemmas and parts of speech in a table that have none yet. #}
{% macro add_terms(corpus, table) -%}
insert into {{ corpus }}.terms
select
    (select coalesce(max(term), 0) from {{ corpus }}.terms) + row_number() over (order by lemma, pos) as term,
    lemma,
    pos
from (
    select lemma, pos from {{ table }}
    except
    select lemma, pos from {{ corpus }}.terms
)
order by term
{%- endmacro %}

{# Adds a relation for each family and marker in a table that has none yet. #}
{% macro add_markers(corpus, table) -%}
insert into {{ corpus }}.relations
with markers as (
    select
        family,
        marker
    from {{ table }}
    where marker is not null
    except
    select
        {{ family_of("relation") }} as family,
        marker
    from {{ corpus }}.relations
)

select relations.* replace (
    markers.family + (select max({{ marker_of("known.relation") }}) from {{ corpus }}.relations as known)
    + row_number() over (order by markers.marker) as relation,
    rtrim(relations.family, '*') || markers.marker as name,
    markers.marker as marker
)
from markers
inner join {{ corpus }}.relations as relations on markers.family = relations.relation
{%- endmacro %}
