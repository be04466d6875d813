{% include "ranking/recover_labels.sql" %}
