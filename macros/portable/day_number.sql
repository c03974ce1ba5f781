{# The days since 1970 of a date. #}
{% macro day_number(day) %}
    {{ return(('unix_date({})' if target.type == 'spark' else "({} - date '1970-01-01')").format(day)) }}
{% endmacro %}
