{# The last day of the log, in the site's time zone. #}
{% macro end_day() -%}
    (select {{ demographics.site_day('max(log_ends_at)') }} from {{ ref('demographics_history_days') }})
{%- endmacro %}


{# True for a `day` among the last `days` of the log. #}
{% macro is_recent(days) -%}
    day between {{ demographics.end_day() }} - {{ days - 1 }} and {{ demographics.end_day() }}
{%- endmacro %}


{#
    Whether demographics__categories has rows for each period. It is off by default, since a query that names no
    period would count twice.
#}
{% macro has_category_periods() %}
    {% set chosen = demographics.setting('category_periods') %}
    {{ return(demographics.shows_demo() if chosen is none else chosen) }}
{% endmacro %}
