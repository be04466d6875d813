{% from "count/macros.sql" import selected %}
-- Lets a subcorpus see its parent's `tables`: of those whose rows belong to sentences, only the selected rows.
{% for table, has_sentence in tables %}
create or replace view {{ corpus }}.{{ table }} as
select * from {{ parent }}.{{ table }}
{% if has_sentence %}where {{ selected(selection) }}{% endif %};
{% endfor %}
