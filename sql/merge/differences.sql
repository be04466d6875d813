-- How many rows of the other warehouse's gold, model, round, embedding or evaluation this one lacks. Times, numbers
-- and paths do not count.
{% set content = "columns(lambda name: not ends_with(name, '_at') and name not in ('number', 'path'))" %}
select 0
    {% for table in tables if table != listing %}
    + (
        select count(*) from (
            select {{ content }} from other.{{ table }} where {{ kind }} = $name
            except
            select {{ content }} from {{ table }} where {{ kind }} = $name
        )
    )
    {% endfor %} as differences
