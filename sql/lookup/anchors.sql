{% from "lookup/cql_macros.sql" import bits, tokens_meeting %}
{% set anchors = layouts | map(attribute="anchor") | unique | list %}
-- The tokens that meet the rarest condition of one of a query's layouts. A query of one token need not store them.
-- Reads: query_links, query_words
-- Leaves: anchors
{% if single_tokens %}create or replace temp view anchors{% else %}create or replace temp table anchors{% endif %} as
select * from ({{ tokens_meeting(corpus, anchors, conditions, tests, on_links) }})
where meets & {{ bits(anchors) }} != 0
