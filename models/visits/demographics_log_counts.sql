{{ config(materialized=demographics.view()) }}
{%- set batch = ref('demographics_batch_events') %}

with load_log as (
    select * from {{ ref('demographics_load_log') }}
    where loaded_at = (select max(latest.loaded_at) from {{ ref('demographics_load_log') }} as latest)
),

excluded_users as (
    select * from {{ ref('demographics_visitors') }}
    where is_nobody
),

batch_views as (
    {{ demographics.stitch_views(batch) }}
),

-- Whether a valid row counts also depends on the history, which identifies crawlers and placeholder accounts.
valid_rows as (
    select
        case
            when batch_views.has_no_visitor then 'placeholder account and no cookie'
            when excluded_users.is_nobody then 'crawler by pages in a day'
            when not batch_views.is_in_window then 'outside the window'
        end as dropped,
        batch_views.is_shared_cookie,
        batch_views.is_under_cookie,
        count(*) as row_count
    from batch_views
    left join excluded_users on batch_views.user_key = excluded_users.user_key
    group by all
),

counts as (
    select
        if(input = 'history', 'note', 'read') as outcome,
        if(input = 'history', 'history: ' || reason, reason) as reason,
        row_count
    from load_log
    where input in ('page_views', 'history')
    union all
    select
        'dropped' as outcome,
        dropped as reason,
        count(*) as row_count
    from {{ batch }}
    where dropped is not null
    group by dropped
    union all
    select
        if(dropped is null, 'kept', 'dropped') as outcome,
        coalesce(dropped, 'kept') as reason,
        row_count
    from valid_rows
    {%- for reason, condition in {
        'on a shared cookie, not trained on': 'is_shared_cookie',
        'placeholder account, counted under the cookie': 'is_under_cookie',
    }.items() %}
    union all
    select
        'note' as outcome,
        '{{ reason }}' as reason,
        row_count
    from valid_rows
    where {{ condition }} and dropped is null
    {%- endfor %}
)

select
    'page_views' as input,
    *
from counts
