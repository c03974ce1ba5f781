{#
    Fails for each distribution that has a value which is null, not finite or outside [0, 1], or does not sum to one.
    With `by`, a distribution is a group of rows. Without, it is an attribute's columns p_1, p_2, ... in one row.
    NaN is greater than any number on DuckDB and Spark, so the range check catches it.
#}
{% test sums_to_one(model, column_name=none, by=none, tolerance=0.0001) %}

{%- if flags.EMPTY %}
{#- The internal tables are not built. #}
select 1 as failure where false
{%- elif by %}
select
    {{ by | join(', ') }},
    sum({{ column_name }}) as total
from {{ model }}
group by {{ by | join(', ') }}
having
    count({{ column_name }}) < count(*)
    or min({{ column_name }}) < 0
    or max({{ column_name }}) > 1
    or abs(sum({{ column_name }}) - 1) > {{ tolerance }}
{%- else %}
select * from {{ model }}
where not coalesce(
    {%- for attribute in demographics.attributes() %}
    {%- set columns = demographics.class_columns([attribute], 'p') %}
    {{ columns | join(' between 0 and 1 and ') }} between 0 and 1
    and abs({{ columns | join(' + ') }} - 1) <= {{ tolerance }} {{ 'and' if not loop.last }}
    {%- endfor %},
    false
)
{%- endif %}

{% endtest %}
