{# In a select list: one row for each item of a list. #}
{% macro each_item(items) %}
    {% if target.type == 'spark' %}
        {{ return('explode(' ~ items ~ ')') }}
    {% else %}
        {{ return('unnest(' ~ items ~ ')') }}
    {% endif %}
{% endmacro %}
