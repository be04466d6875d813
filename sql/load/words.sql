{% macro trimmed(number) -%}
if(fields[{{ number }}] like '% %', trim(fields[{{ number }}]), fields[{{ number }}])
{%- endmacro %}
-- Splits and normalises each new word once, rather than each token.
-- Reads: arriving
insert into {{ corpus }}.words
with split as (
    select
        word,
        -- Text with nothing from the combining marks onwards is in NFC already.
        string_split(if(regexp_matches(entry, '[^\x00-\x{2FF}]'), nfc_normalize(entry), entry), chr(9)) as fields
    from arriving
),

named as (
    select
        word,
        fields[1] as form,
        fields[6] as surface,
        {{ trimmed(2) }} as lemma,
        upper({{ trimmed(3) }}) as upos,
        {{ trimmed(4) }} as xpos,
        {{ trimmed(5) }} as feats,
        lemma in ('', '_', '<unknown>') and form != lemma as lemma_missing
    from split
)

select
    word,
    form,
    if(lemma_missing, lower(form), lemma) as lemma,
    if(upos = '', '_', upos) as upos,
    if(xpos in ('', '_'), null, xpos) as xpos,
    if(feats in ('', '_'), null, feats) as feats,
    surface,
    lemma_missing
from named
