{# The number in a character reference, written as 233 or xE9, or null. #}
{% macro parse_code_point(digits) %}
    {% if target.type == 'spark' %}
        {{ return("try_cast(if(" ~ digits ~ " ilike 'x%', conv(substr(" ~ digits ~ ", 2), 16, 10), " ~ digits ~ ") as int)") }}
    {% else %}
        {{ return("try_cast('0' || lower(" ~ digits ~ ") as int)") }}
    {% endif %}
{% endmacro %}
