{% from "ranking/_weighed.sql" import to_weigh %}
{% include "ranking/recover_labels.sql" %};

-- Format 1 kept every word weight current, so none is worked out again until its corpus or its vectors change.
delete from coded.weighed;

insert into coded.weighed
{{ to_weigh() }};

{% if not in_memory %}
alter table coded.word_weights drop column sample_size;

alter table coded.word_weights add column fingerprint ubigint;
{% endif %}
