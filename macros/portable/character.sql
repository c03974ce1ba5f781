{# The character with a Unicode code point. #}
{% macro character(code_point) %}
    {% if target.type == 'spark' %}
        {{ return("decode(unhex(lpad(hex(" ~ code_point ~ "), 8, '0')), 'UTF-32')") }}
    {% else %}
        {{ return('chr(' ~ code_point ~ ')') }}
    {% endif %}
{% endmacro %}
