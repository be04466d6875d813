{% from "key.sql" import key, same_pair %}
-- The text's pairs in its order, with their places and scores: those that are queried, or all.
-- Reads: text_pairs, text_places, text_scores, text_doubts, text_fits
select
    bases.source,
    least(bases.line, collocates.line) as line,
    {{ key("text_pairs") }},
    {% if has_fits %}
    -- Fitted as in doubts.sql, with DistilBERT's probabilities.
    case when text_doubts.relation is not null then coalesce(1 / (1 + exp(-(
        -5.6
        - 0.7 * text_fits.fit
        + 0.27 * text_fits.best_fit
        + 2.21 * coalesce(text_doubts.doubt, 0)
        + 0.48 * (text_scores.pattern = 'verb_noun')::integer
    ))), text_doubts.doubt) end as final_doubt,
    {% else %}
    text_doubts.doubt as final_doubt,
    {% endif %}
    coalesce(final_doubt >= 0.5, false) as queried,
    case when queried then text_doubts.rivals end as rivals,
    text_scores.function,
    case when text_scores.pattern is not null and $is_rated then text_scores.rating end as rating,
    text_scores.frequency,
    text_scores.log_dice,
    text_scores.collocability,
    {% for end in ["base", "collocate"] %}
    {{ end }}s.start as {{ end }}_start,
    {{ end }}s.stop as {{ end }}_end,
    {% endfor %}
    bases.number as sentence,
    bases.sent_id,
    text_pairs.base_id,
    text_pairs.collocate_id,
    bases.text
from text_pairs
inner join text_scores on {{ same_pair("text_pairs", "text_scores") }}
left join text_doubts on {{ same_pair("text_pairs", "text_doubts") }}
{% for end in ["base", "collocate"] %}
inner join text_places as {{ end }}s
    on text_pairs.sentence = {{ end }}s.sentence and text_pairs.{{ end }}_id = {{ end }}s.id
{% endfor %}
{% if has_fits %}
left join text_fits on text_pairs.sentence = text_fits.sentence and text_pairs.collocate_id = text_fits.id
{% endif %}
where $every or queried
order by text_pairs.sentence, text_pairs.base_id, text_pairs.collocate_id, {{ key("text_pairs") }}
