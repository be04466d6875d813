-- Removes a gold and all that is stored with it.
{% for table in ["golds", "gold_candidates", "gold_sentences", "gold_uncovered"] %}
delete from coded.{{ table }}
where gold = $gold;
{% endfor %}
