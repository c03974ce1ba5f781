{# Why a stored row must be deleted under this run's settings and opt-outs, or null. #}
{% macro get_purge_cause() -%}
    case
        when is_demo and not {{ demographics.uses_demo() }} then 'demo data'
        {#- An event with no time, or with one in the future, expires by its load time. #}
        when {{ demographics.is_past_retention('least(viewed_at, delivered_at)') }} then 'retention'
        {%- if demographics.has_opt_outs() %}
        when account_id is null and {{ demographics.is_blocked_cookie() }} then 'opt-out'
        {%- endif %}
        {%- for column in ['account_id', 'anonymous_id'] if demographics.written_location('opt_outs') %}
        when {{ demographics.loose_id(column) }} in ({{ demographics.opt_out_ids() }}) then 'opt-out'
        {%- endfor %}
        {%- if demographics.has_exclusions() %}
        when page_id in ({{ demographics.excluded_page_ids() }}) or {{ demographics.is_excluded_url('page_id') }} then 'exclusion'
        {%- endif %}
    end
{%- endmacro %}


{% macro is_blocked_cookie() %}
    {% set in_blocked = ' in (' ~ demographics.blocked_digests() ~ ')' %}
    {{ return('(' ~ demographics.cookie_digests('anonymous_id') | join(in_blocked ~ ' or ') ~ in_blocked ~ ')') }}
{% endmacro %}


{# Statements that delete the rows with a purge cause. An excluded view that links a cookie to an account keeps that link. #}
{% macro purge_events(history) %}
    {%- set cause = demographics.get_purge_cause() %}
    {%- if run_query('select 1 from ' ~ demographics.internal('purge_counts') ~ ' where cause is not null').rows %}
    update {{ history }}
    set {{ demographics.get_view_columns() | join(' = null, ') }} = null, changed_at = {{ demographics.started_at() }}
    where account_id is not null and anonymous_id is not null and {{ cause }} = 'exclusion';

    delete from {{ history }} where {{ cause }} is not null;
    {%- endif %}
    {%- if demographics.has_opt_outs() %}
    update {{ history }} set anonymous_id = null, changed_at = {{ demographics.started_at() }}
    where {{ demographics.is_blocked_cookie() }};

    delete from {{ history }} where page_id is null and anonymous_id is null;
    {%- endif %}
{% endmacro %}


{# True for a time on a day that is more than `demographics_retention_days` before today, in UTC. #}
{% macro is_past_retention(time) %}
    {% set days = demographics.setting('retention_days') if execute %}
    {{ return(time ~ " < date '" ~ (run_started_at.date() - modules.datetime.timedelta(days)) ~ "'" if days else 'false') }}
{% endmacro %}
