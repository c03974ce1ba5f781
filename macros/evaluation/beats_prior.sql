{#
    True if held-out users support a method over the prior. `gain` is the sum of their reductions in log loss, and
    `squares` the sum of its squared terms. The method must pass a one-sided z-test at 5%, and have a likelihood ratio
    of at least 20: the z-test ignores the size of the gain, and assumes that the folds are independent.
#}
{% macro beats_prior(gain, squares) -%}
    {{ gain }} > greatest(1.645 * sqrt({{ squares }}), ln(20))
{%- endmacro %}
