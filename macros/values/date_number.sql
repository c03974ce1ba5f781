{# A date as the number yyyymmdd. The difference of two, over 10,000, is the count of whole years between them. #}
{% macro date_number(date) -%}
    (year({{ date }}) * 10000 + month({{ date }}) * 100 + day({{ date }}))
{%- endmacro %}
