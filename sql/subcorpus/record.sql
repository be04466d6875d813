-- Records what a subcorpus selects. The chosen rows of a user's table are in `meeting`.
-- Reads: meeting
{% for table in ["subcorpus_conditions", "subcorpus_tables", "subcorpus_keys"] %}
delete from coded.{{ table }}
where corpus_id = {{ corpus.id }};
{% endfor %}

update coded.corpora set selection = $selection
where corpus_id = {{ corpus.id }};

{% for each in conditions %}
insert into coded.subcorpus_conditions
values ({{ corpus.id }}, {{ bind(each.field) }}, {{ bind(each.operator) }}, {{ bind(each.value) }});
{% endfor %}

{% if key_fields %}
insert into coded.subcorpus_tables
values ({{ corpus.id }}, $path, $key_fields);

insert into coded.subcorpus_keys
select distinct
    {{ corpus.id }} as corpus_id,
    key
from meeting;
{% endif %}
