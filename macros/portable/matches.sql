{# True if a regular expression is found in the text. Patterns keep to what RE2 and Java share. #}
{% macro matches(text, pattern) %}
    {% if target.type == 'spark' %}
        {{ return('regexp_like(' ~ text ~ ', ' ~ demographics.literal(pattern) ~ ')') }}
    {% else %}
        {{ return('regexp_matches(' ~ text ~ ', ' ~ demographics.literal(pattern) ~ ')') }}
    {% endif %}
{% endmacro %}
