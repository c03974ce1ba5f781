{{ config(materialized='demographics_history' if target.type == 'duckdb' else 'table') }}
{#- The materialization purges stored rows by this expression, so its inputs are parents too. #}
{%- do demographics.get_purge_cause() %}
-- depends_on: {{ ref('demographics_load_errors') }}

select
    account_id,
    anonymous_id,
    placeholder,
    viewed_at,
    {{ demographics.get_view_columns() | join(', ') }},
    is_demo,
    delivered_at,
    {{ demographics.started_at() }} as changed_at,
    {{ demographics.literal(demographics.setting('time_zone')) }} as time_zone,
    {{ demographics.get_key_columns() | join(', ') }}
from {{ demographics.get_ancestor('batch_events') }}
where {{ demographics.is_worth_storing() }}
