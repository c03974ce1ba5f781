{# The items of a list for which a condition on `item` holds. #}
{% macro filter_items(items, condition) %}
    {% if target.type == 'spark' %}
        {{ return('filter(' ~ items ~ ', item -> ' ~ condition ~ ')') }}
    {% else %}
        {{ return('list_filter(' ~ items ~ ', lambda item: ' ~ condition ~ ')') }}
    {% endif %}
{% endmacro %}
