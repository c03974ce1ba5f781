{#
    True if a held-out user of this split may count in a method's metrics. `joint` and the prior have a model without
    each fold. The other methods are fitted once, and calibrated or tuned on the validation users.
#}
{% macro is_measured(method, split) -%}
    ({{ method }} in ('joint', 'prior') or {{ split }} = 'test')
{%- endmacro %}
