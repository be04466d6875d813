{% set leaving = "sentence in (select moving.sentence from moving where moving.is_repeat)" %}
{% set returning = "sentence in (select moving.sentence from moving where not moving.is_repeat)" %}
-- Sets aside the repeats in `moving`, and puts its other sentences back in their places in the text.
-- Reads: moving
-- Leaves: remainder
with gained as (
    select
        document,
        sum(sign) as sentences,
        sum(sign * tokens) as tokens
    from (
        select document, tokens, -1 as sign from {{ corpus }}.sentences where {{ leaving }}
        union all
        select document, tokens, 1 as sign from {{ corpus }}.repeated_sentences where {{ returning }}
    )
    group by all
)

update {{ corpus }}.documents
set sentences = documents.sentences + gained.sentences, tokens = documents.tokens + gained.tokens
from gained
where documents.document = gained.document;

set variable first_returning = (select min(sentence) from moving where not is_repeat);

{% for table, aside in [("token_codes", "repeated_tokens"), ("sentences", "repeated_sentences")] %}
insert into {{ corpus }}.{{ aside }}
select * from {{ corpus }}.{{ table }}
where {{ leaving }}
order by rowid;

delete from {{ corpus }}.{{ table }}
where {{ leaving }};

create or replace temp table remainder as
select *, rowid as place from {{ corpus }}.{{ table }} where sentence >= getvariable('first_returning')
union all
select *, rowid as place from {{ corpus }}.{{ aside }} where {{ returning }};

delete from {{ corpus }}.{{ table }}
where sentence >= getvariable('first_returning');

delete from {{ corpus }}.{{ aside }}
where {{ returning }};

insert into {{ corpus }}.{{ table }}
select * exclude (place) from remainder
order by sentence, place;
{% endfor %}
