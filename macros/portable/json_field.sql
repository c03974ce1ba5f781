{# As text, the value at a path of keys in a column of JSON text, or in a map. #}
{% macro json_field(column, keys) %}
    {% if target.type == 'spark' %}
        {% set text = column.sql if column.type == 'string' else 'to_json(' ~ column.sql ~ ')' %}
        {{ return('get_json_object(' ~ text ~ ', ' ~ demographics.literal("$['" ~ keys | join("']['") ~ "']") ~ ')') }}
    {% else %}
        {{ return('json_extract_string(try_cast(' ~ column.sql ~ ' as json), ' ~ demographics.literal('/' ~ keys | join('/')) ~ ')') }}
    {% endif %}
{% endmacro %}
