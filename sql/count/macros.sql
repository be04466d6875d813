{% from "corpus/codes.sql" import family_of, marker_of %}
{# Whether a row is in a set of sentences. #}
{% macro selected(selection, sentence="sentence") -%}
({{ sentence }} between {{ selection.first }} and {{ selection.last }}
{%- if selection.table %} and {{ sentence }} in (select chosen.sentence from {{ selection.table }} as chosen){% endif %})
{%- endmacro %}

{# Whether a word meets one of a grammar's conditions, given its `meets` from count/spelled.sql.
   An empty condition may have no bit. #}
{% macro meets(grammar, condition) -%}
{% if condition in grammar.bits %}(meets & {{ grammar.bits[condition] }} != 0)
{%- else %}{{ condition is not none }}{% endif %}
{%- endmacro %}

{# The value of a word's feature, which is empty if it has none. #}
{% macro feature(name) -%}
regexp_extract(coalesce(feats, ''), '(?:^|\|)' || regexp_escape({{ name }}) || '=([^|]*)', 1, 'i')
{%- endmacro %}

{# A mask with a bit for each arc, in order, which is set where the caller's test holds. #}
{% macro mask(arcs) -%}
0::bigint
{% for arc in arcs %}
| if({{ caller(arc) | trim }}, {{ 2 ** loop.index0 }}, 0)
{% endfor %}
{%- endmacro %}

{# Steps that follow the step `rewritten_0`, each with one more of a language's replacements made in its `lemma`.
   Unless they are materialized, the planner takes exponential time. #}
{% macro rewriting(rewrites, bind, condition="true") -%}
{% for rewrite in rewrites %}
rewritten_{{ loop.index }} as materialized (
    select * replace (
        if(
            {{ condition }} and contains(lemma, {{ bind(rewrite.sign) }})
            {% if rewrite.upos %} and list_contains({{ bind(rewrite.upos) }}, upos){% endif %},
            regexp_replace(lemma, {{ bind(rewrite.find) }}, {{ bind(rewrite.replace) }}, 'g'),
            lemma
        ) as lemma
    )
    from rewritten_{{ loop.index0 }}
),
{% endfor %}
rewritten as (select * from rewritten_{{ rewrites | length }})
{%- endmacro %}

{# A corpus's words with the lemmas that their files have. #}
{% macro source_words(schema, corpus_id, catalog=none) -%}
(
    select words.* replace (coalesce(respellings.former, words.lemma) as lemma)
    from {{ schema }}.words as words
    left join {{ catalog ~ "." if catalog }}coded.respellings as respellings
        on respellings.corpus_id = {{ corpus_id }} and words.word = respellings.word
)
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
    + row_number() over (order by markers.marker, markers.family) as relation,
    rtrim(relations.family, '*') || markers.marker as name,
    markers.marker as marker
)
from markers
inner join {{ corpus }}.relations as relations on markers.family = relations.relation
{%- endmacro %}

{# The kinds of the words in a table. #}
{% macro numbered_kinds(words) -%}
select
    *,
    row_number() over (order by meets, marks)::integer as kind
from (select distinct meets, marks from {{ words }})
{%- endmacro %}
