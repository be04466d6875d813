{% from "corpus/codes.sql" import family_of, marker_of %}
{# Whether a row is in a set of sentences. #}
{% macro selected(selection, sentence="sentence") -%}
({{ sentence }} between {{ selection.first }} and {{ selection.last }}
{%- if selection.table %} and {{ sentence }} in (select chosen.sentence from {{ selection.table }} as chosen){% endif %})
{%- endmacro %}

{# Whether a word meets one of a grammar's conditions, given its `meets` from count/spelled.sql. #}
{% macro meets(grammar, condition) -%}
(meets & {{ grammar.bits[condition] }} != 0)
{%- endmacro %}

{# The value of a word's feature, which is empty if it has none. #}
{% macro feature(name) -%}
regexp_extract(coalesce(feats, ''), '(?:^|\|)' || regexp_escape({{ name }}) || '=([^|]*)', 1, 'i')
{%- endmacro %}

{# A mask with a bit for each relation, in the grammar's order, which is set where the caller's test holds. #}
{% macro mask(families) -%}
0::bigint
{% for family in families %}
| if({{ caller(family.relation) | trim }}, {{ 2 ** loop.index0 }}, 0)
{% endfor %}
{%- endmacro %}

{# Gives codes to the lemmas and parts of speech in a table that have none yet. #}
{% macro add_terms(corpus, table) -%}
insert into {{ corpus }}.terms
select
    (select coalesce(max(term), 0) from {{ corpus }}.terms) + row_number() over (order by lemma, pos) as term,
    lemma,
    pos
from (select distinct lemma, pos from {{ table }}) as wanted
anti join {{ corpus }}.terms using (lemma, pos)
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
