{% from "count/macros.sql" import source_words %}
-- Gives a corpus in a scratch database the text of one in the warehouse, copying only its words.
create schema {{ corpus }};

create table {{ corpus }}.words as
select * from {{ source_words("warehouse." ~ lender, lender.owner_id, "warehouse") }};

{% for table in ["word_counts", "links", "tokens", "sentences", "documents"] %}
create view {{ corpus }}.{{ table }} as
select * from warehouse.{{ lender }}.{{ table }};
{% endfor %}
