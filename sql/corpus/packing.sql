{# Naming the compression of a large column spares DuckDB trying each kind.
   sqlfluff cannot parse this clause. Its placeholder for the corpus has no number, so it never sees one. #}
{% macro packed(method) %}{% if corpus.id is integer %} using compression {{ method }}{% endif %}{% endmacro %}

{% macro pair_columns() %}
    relation bigint{{ packed("rle") }},
    base integer{{ packed("rle") }},
    collocate integer{{ packed("bitpacking") }},
    frequency bigint{{ packed("bitpacking") }},
    base_frequency bigint{{ packed("rle") }},
    collocate_frequency bigint{{ packed("bitpacking") }},
    sample_size bigint{{ packed("rle") }},
    documents bigint{{ packed("bitpacking") }}
{% endmacro %}
