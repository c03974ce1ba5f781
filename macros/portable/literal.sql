{# Any value as a SQL string literal. #}
{% macro literal(value) %}
    {% set text = value | string %}
    {% if target.type == 'spark' %}
        {{ return("'" ~ text.replace("\\", "\\\\").replace("'", "\\'") ~ "'") }}
    {% else %}
        {{ return("'" ~ text.replace("'", "''") ~ "'") }}
    {% endif %}
{% endmacro %}
