{# The list of the parts of a text between a one-character separator. #}
{% macro split_text(text, separator) %}
    {% if target.type == 'spark' %}
        {{ return('split(' ~ text ~ ', ' ~ demographics.literal('[' ~ separator ~ ']') ~ ')') }}
    {% else %}
        {{ return('string_split(' ~ text ~ ', ' ~ demographics.literal(separator) ~ ')') }}
    {% endif %}
{% endmacro %}
