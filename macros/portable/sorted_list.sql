{# An aggregate: the distinct values, sorted, as one text. Null if there are none. #}
{% macro sorted_list(value, separator=',') -%}
    nullif({{ demographics.join_text('array_sort(array_agg(distinct ' ~ value ~ '))', separator) }}, '')
{%- endmacro %}
