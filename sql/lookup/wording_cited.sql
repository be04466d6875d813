{% from "lookup/wording_macros.sql" import UNSPACED, rewritten with context %}
-- Reads: worded, worded_tokens
{# The rules of a citation form, as `sifted` in wording.sql: the two words and the function words that bind them, with
   the head in its dictionary form. Without a tree, the parts of speech decide. #}
{% macro cited() -%}
with traits as (
    select
        word,
        form,
        lemma,
        if(upos = 'PROPN', 'NOUN', upos) as pos,
        coalesce(feats, '') as features,
        regexp_extract(features, '(?:^|\|)Case=(\w+)', 1) as word_case,
        regexp_extract(features, '(?:^|\|)Gender=(\w+)', 1) as gender,
        contains(features, 'Number=Plur') as is_plural,
        regexp_matches(features, 'Degree=(Cmp|Sup)') as is_graded,
        upos = 'DET' and regexp_matches(features, 'PronType=[^|]*Art|Definite=') as is_article
    from needed
),

tokens as materialized (
    select
        near.*,
        traits.* exclude (word),
        split_part(near.deprel, ':', 1) as label,
        near.id > worded.first_id and near.id < worded.last_id as is_between,
        near.id = worded.first_id - 1 as is_before,
        near.id = worded.head_id as is_head,
        near.id = worded.dependent_id as is_dependent,
        near.head = worded.head_id as is_of_head,
        near.head = worded.dependent_id as is_of_dependent
    from worded_tokens as near
    inner join traits on near.word = traits.word
    inner join worded on near.occurrence = worded.occurrence
),

surroundings as (
    select
        occurrence,
        {% for name in ["pos", "head", "label", "features", "word_case", "gender", "is_plural", "is_graded"] %}
        any_value({{ name }}) filter (is_head) as head_{{ name }},
        any_value({{ name }}) filter (is_dependent) as dependent_{{ name }},
        {% endfor %}
        list((head, id)) filter (label in ('case', 'mark')) as markers,
        min(id) filter (is_of_dependent and label in ('case', 'mark')) as marker_id,
        max(id) filter (is_between and pos = 'CCONJ') as conjunction_id,
        max(id) filter (is_between and pos not in ('ADJ', 'ADV', 'NUM', 'NOUN')) as last_binder_id,
        bool_or(is_between and is_of_head and label in ('aux', 'cop')) as has_auxiliary,
        bool_or(is_between and is_of_head and label = 'case') as has_postposition,
        count(*) filter (is_between) = 1 and bool_or(is_between and form in ('-', '/')) as is_hyphenated,
        not bool_or(is_before and pos != 'PUNCT') as opens_sentence
    from tokens
    group by occurrence
),

shapes as (
    select
        worded.*,
        surroundings.* exclude (occurrence),
        kind = 'dependency' as is_parsed,
        head_pos = 'VERB' and dependent_pos = 'NOUN' and not unordered and not is_subject as is_complement,
        -- "the decision was made", "the decision that we made"
        is_parsed and is_complement
        and (dependent_label in ('nsubj', 'nsubjpass') or (head_label = 'acl' and head_head = dependent_id))
            as is_displaced,
        -- "rely on luck and skill"
        is_parsed and not unordered and dependent_label = 'conj' as is_conjunct,
        if(is_conjunct and marker_id is null, dependent_head, dependent_id) as governed_id,
        is_hyphenated or (is_gapped and not is_parsed) or (
            -- Such a noun would need a case or a particle that the text does not give.
            is_displaced and (dependent_word_case != '' or not verb_first)
            {% if style.plain_objects is not none %}
            and not regexp_matches(dependent_features, {{ bind(style.plain_objects) }})
            {% endif %}
        ) as is_written,
        -- "said the voice"
        {{ style.subject_first }} and is_parsed and is_subject and not is_written and dependent_id > head_id as is_inverted,
        not is_written and (not is_subject or {{ style.bare_subjects }}) as is_phrase,
        head_pos = 'NOUN' and dependent_pos in ('ADJ', 'VERB') and dependent_word_case != '' and not unordered as agrees,
        list_contains({{ bind(style.agreement | list) }}::varchar[], head_gender) as has_agreement_rules,
        is_phrase and case
            when head_pos = 'VERB' and not is_parsed
                then (head_id = first_id) = verb_first and not contains(head_features, 'VerbForm=Part')
                or (kind = 'sequence' and dependent_pos in ('ADV', 'VERB'))
            -- A passive participle stays: "based on", "widely used".
            when head_pos = 'VERB'
                then
                    is_displaced or not verb_first or head_gender != '' or not (has_marker or dependent_pos in ('ADV', 'ADP'))
                    or not regexp_matches(head_features, 'VerbForm=Part.*Voice=Pass')
            when kind = 'window' then false
            when head_pos = 'ADJ' then not head_is_graded and not (unordered and dependent_is_graded)
            when head_pos = 'NOUN' and dependent_pos = 'ADP' then true
            when head_pos != 'NOUN' or (head_is_plural and head_word_case in ('', 'Nom')) then false
            when unordered then head_word_case != '' or {{ style.bare_subjects }}
            -- The head of a Turkish compound has a possessive ending.
            when dependent_pos = 'NOUN' and contains(head_features, '[psor]') then false
            when not agrees then head_word_case != '' or {{ style.bare_subjects }}
            when has_agreement_rules then not head_is_plural
            else head_gender in ('', 'Masc') and dependent_pos = 'ADJ' and not dependent_is_graded
        end as cites_head,
        (cites_head and (agrees or unordered or (head_pos = dependent_pos and conjunction_id is not null and not is_parsed)))
        or (
            cites_head and head_pos = 'VERB' and dependent_pos = 'ADJ' and not (has_marker or dependent_is_graded)
            and dependent_gender != '' and dependent_word_case in ('', 'Nom')
        )
        or (is_displaced and not is_written and dependent_word_case != '')
        or (is_parsed and dependent_pos = 'ADP') as cites_dependent,
        -- A preposition follows its word even where verbs come last: "warten auf".
        verb_first or (dependent_pos = 'ADP' and dependent_head > dependent_id) as head_leads,
        is_parsed and is_phrase and (head_pos = 'VERB' or dependent_pos = 'ADP') and not unordered
        and (head_id = first_id) != head_leads and dependent_pos != 'VERB' and not (head_leads and dependent_pos = 'ADV')
            as is_moved
    from worded
    inner join surroundings on worded.occurrence = surroundings.occurrence
),

judged as (
    select
        tokens.*,
        shapes.* exclude (occurrence, place),
        is_head or is_dependent as is_end,
        if(is_head, cites_head, is_dependent and cites_dependent) as is_cited,
        if(base_id in (id, if(is_end, null, head)), base_lemma, collocate_lemma) as term_lemma,
        -- A capital in mid-sentence is the word's own, whatever its lemma says: "American".
        lemma = lower(lemma)
        and (pos not in ('NOUN', 'ADJ') or form = upper(form) or (id = first_id and opens_sentence)) as is_lowered,
        case
            when not is_cited then null
            {% for gender, rules in style.agreement.items() %}
            when is_dependent and agrees and head_gender = {{ bind(gender) }} then {{ rewritten("lower(form)", rules) }}
            {% endfor %}
            {% for pos, rules in style.endings.items() %}
            when pos = {{ bind(pos) }} then {{ rewritten("term_lemma", rules) }}
            {% endfor %}
            when lower(form) != lower(term_lemma) or pos in ('VERB', 'ADP') then term_lemma
        end as citation,
        label = 'det' or contains(features, 'Poss=Yes') as is_determiner,
        coalesce(
            case
                when is_end then true
                when is_written then is_between and not is_gapped
                -- Only the modifiers before a noun go.
                when not is_parsed
                    then is_between and (id <= last_binder_id or if(head_id = last_id, head_pos, dependent_pos) != 'NOUN')
                -- A piece of a word in a script without spaces: 図書 + 館, 位 + 于.
                when
                    (is_of_head or is_of_dependent)
                    and if(id < head, (label = 'compound' or (label = 'nummod' and id = head - 1)) and not space_after, deprel = 'mark' and id = head + 1)
                    and if(id < head, regexp_matches(form, '[{{ UNSPACED }}]$|^\pN+$'), regexp_matches(form, '^\p{Han}$'))
                    and regexp_matches(term_lemma, '^[{{ UNSPACED }}]')
                    then true
                when unordered and (id = conjunction_id or (is_between and is_of_head and label = 'case')) then true
                -- The lemma of a cited verb has its particle or pronoun already.
                when
                    deprel in ('compound:prt', 'expl:pv', 'expl:pass')
                    or (pos = 'PRON' and contains(features, 'Reflex=Yes') and not is_determiner)
                    or (label = 'advmod' and ends_with(term_lemma, ' ' || lemma))
                    then if(is_of_head, not cites_head, is_of_dependent and not cites_dependent)
                when deprel = 'compound:lvc' then is_of_head or is_of_dependent
                -- The second word of "out of".
                when dependent_pos = 'ADP' then id = dependent_id + 1 and head = dependent_head and label = 'case'
                    and list_contains({{ bind(corpus.rules.lists.opening_prepositions) }}::varchar[], collocate_lemma)
                when unordered then false
                when (label in ('case', 'mark') and head = governed_id)
                    or (label = 'fixed' and list_contains(markers, (governed_id, head)))
                    then not is_displaced and (has_marker or (is_between and not is_moved))
                when label in ('aux', 'cop')
                    then if(is_of_head, is_subject and not cites_head, is_of_dependent and is_between and dependent_pos != 'NOUN')
                when is_of_head
                    then is_between and ((is_subject and (is_article or label = 'case')) or (pos = 'ADP' and dependent_label = 'compound'))
                else
                    is_of_dependent and is_determiner and dependent_pos = 'NOUN' and not (cites_dependent or is_inverted)
                    and ((is_between and not is_moved) or (has_marker and id > marker_id and id < head) or (is_article and is_complement))
            end,
            false
        ) as is_kept
    from tokens
    inner join shapes on tokens.occurrence = shapes.occurrence
)

select
    occurrence,
    id,
    word,
    space_after,
    citation,
    is_lowered,
    is_kept,
    case
        when id = last_id + 1 and label = 'case' and head > id and is_complement and dependent_id = last_id
            then if(has_marker or is_moved, null, lower(lemma))
    end as sequel,
    id - if(is_inverted and is_dependent, 1e9, 0) + if(is_moved and (is_head or (is_of_head and label = 'compound')), if(head_leads, -1e9, 1e9), 0) as place,
    case
        when id != first_id then null
        when is_written then if(is_gapped, ' … ', null)
        when unordered and conjunction_id is null and not has_postposition then ', '
    end as pause,
    hash(coalesce(citation, if(is_lowered, lower(form), form))) as spelling,
    case
        when not is_kept then if(is_of_dependent and label in ('det', 'nummod'), 2, is_between::integer)
        when is_cited then 0
        when is_end
            then
                (lower(form) != lower(lemma))::integer + (is_plural and pos = 'NOUN' and not is_subject)::integer
                + (form[1] != lemma[1] and lower(form[1]) = lemma[1])::integer
                + (is_head and (contains(features, 'Tense=Past') or word_case not in ('', 'Nom')))::integer
                + (is_complement and not has_marker and word_case = 'Gen')::integer
        when is_determiner and not is_article and features != '' then 2
        when is_article and contains(features, 'Definite=Ind') then -0.5
        else (contains(features, 'Definite=Def') or label in ('aux', 'nummod', 'compound'))::integer
    end
    + if(
        is_head,
        (is_moved or is_inverted)::integer + 3 * (is_displaced or is_conjunct or (unordered and conjunction_id is null))::integer
        + 3 * (is_subject and not has_auxiliary and not (pos = 'VERB' and not regexp_matches(features, 'VerbForm=(Inf|Part|Ger)')))::integer
        + if(is_written and not is_hyphenated, if(is_gapped, 10, 4), 0),
        0
    ) as faults
from judged
where is_kept or is_between or is_of_dependent or id = last_id + 1
{%- endmacro %}
