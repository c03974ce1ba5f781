{# A list as one text, without its nulls. #}
{% macro join_text(items, separator) %}
    {% if target.type == 'spark' %}
        {{ return('array_join(' ~ items ~ ', ' ~ demographics.literal(separator) ~ ')') }}
    {% else %}
        {{ return('array_to_string(' ~ items ~ ', ' ~ demographics.literal(separator) ~ ')') }}
    {% endif %}
{% endmacro %}
