{% from "key.sql" import key %}
{% from "score/dispersion.sql" import dispersion %}
{% from "score/marginals.sql" import decoded %}
-- One row for each pair, with how evenly it is spread over the documents.
-- It is computed from the occurrences, so filter it by word in a large corpus. Window relations are left out.
-- dp: Gries's deviation of proportions: 0 if spread as the text is, and near 1 if all in a small part of it.

{% for corpus in corpora %}
{{ dispersion(corpus, "(" ~ decoded(corpus, corpus ~ ".occurrences") ~ ")", "corpus, " ~ key()) }}
{{ "union all" if not loop.last }}
{% endfor %}
