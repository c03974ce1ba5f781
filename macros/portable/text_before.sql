{# The text up to the first `mark`, or all of it. Spark's split_part would compile a regular expression for each row. #}
{% macro text_before(text, mark) %}
    {% if target.type == 'spark' %}
        {{ return('substring_index(' ~ text ~ ', ' ~ demographics.literal(mark) ~ ', 1)') }}
    {% else %}
        {{ return('split_part(' ~ text ~ ', ' ~ demographics.literal(mark) ~ ', 1)') }}
    {% endif %}
{% endmacro %}
