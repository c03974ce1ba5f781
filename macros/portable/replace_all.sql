{# Replaces every match of a regular expression. `$1` in the replacement is the first group. #}
{% macro replace_all(text, pattern, replacement) %}
    {% if target.type == 'spark' %}
        {{ return(
            'regexp_replace(' ~ text ~ ', ' ~ demographics.literal(pattern) ~ ', ' ~ demographics.literal(replacement) ~ ')'
        ) }}
    {% else %}
        {{ return(
            'regexp_replace(' ~ text ~ ', ' ~ demographics.literal(pattern) ~ ', '
            ~ demographics.literal(replacement.replace('$', '\\')) ~ ", 'g')"
        ) }}
    {% endif %}
{% endmacro %}
