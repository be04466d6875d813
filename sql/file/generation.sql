-- Moves the rows of `waiting` whose parents are in the table already, and counts them.
-- DuckDB checks a foreign key against the rows that were there before the statement.
-- Reads: waiting
-- Leaves: generation
create or replace temp table generation as
select * from temp.waiting as waiting
where
    true
{% for key in keys %}
    and (
        exists (
            select 1 from {{ target }} as parents
            where
                true
                {% for column in key.own %}
                and parents.{{ identifier(key.referenced[loop.index0]) }} = waiting.{{ identifier(column) }}
                {% endfor %}
        )
        {% for column in key.own %}
        or waiting.{{ identifier(column) }} is null
        {% endfor %}
    )
{% endfor %};

insert into {{ target }} by name
select * exclude (_row_to_copy) from temp.generation
order by _row_to_copy;

delete from temp.waiting
where _row_to_copy in (select generation._row_to_copy from temp.generation as generation);
