{# An expression of `item`, for each item of a list. #}
{% macro map_items(items, expression) %}
    {% if target.type == 'spark' %}
        {{ return('transform(' ~ items ~ ', item -> ' ~ expression ~ ')') }}
    {% else %}
        {{ return('list_transform(' ~ items ~ ', lambda item: ' ~ expression ~ ')') }}
    {% endif %}
{% endmacro %}
