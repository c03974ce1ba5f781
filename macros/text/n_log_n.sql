{# n ln n for a count, where 0 gives 0. Entropies are sums of these. #}
{% macro n_log_n(n) -%}
    ({{ n }}) * ln(greatest({{ n }}, 1))
{%- endmacro %}
