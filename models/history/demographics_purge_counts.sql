{{ config(pre_hook='{{ demographics.migrate_page_ids() }}') }}
{%- set history, cause = demographics.stored('history'), demographics.get_purge_cause() %}
-- depends_on: {{ ref('demographics_batch_events') }}
{%- if history %}

select
    {{ cause }} as cause,
    count(page_key) as view_count,
    count(if(page_key is null, null, viewed_at)) as timed_view_count
from {{ history }}
group by all
{%- else %}

select
    cast(null as string) as cause,
    cast(0 as bigint) as view_count,
    cast(0 as bigint) as timed_view_count
{%- endif %}
