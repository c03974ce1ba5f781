{# Any text as a column name. #}
{% macro quote_name(name) %}
    {% if target.type == 'spark' %}
        {{ return('`' ~ name.replace('`', '``') ~ '`') }}
    {% else %}
        {{ return('"' ~ name.replace('"', '""') ~ '"') }}
    {% endif %}
{% endmacro %}
