{% from "subcorpus/macros.sql" import line_of %}
-- Whether any sentence has a value of its own for one of some fields.
select true from {{ corpus }}.sentences
where false{% for field in fields %} or {{ line_of("comments", bind(field), "", field.isascii()) }} != ''{% endfor %}

limit 1 -- noqa: AM09
