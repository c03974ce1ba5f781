{{ config(post_hook='{{ demographics.log_load_counts() }}') }}
{%- set earlier = demographics.stored('load_log') %}
{%- set opt_outs = demographics.read_input('opt_outs') %}

with batch as (
    select
        build_id,
        {{ demographics.started_at() }} as loaded_at,
        {{ demographics.literal(tojson(demographics.settings_in('input') if execute else {})) }} as settings,
        (select max(days.log_ends_at) from {{ ref('demographics_history_days') }} as days) as log_ends_at
    from {{ ref('demographics_settings') }}
),

{%- if earlier %}

earlier as (
    select * from {{ earlier }}
    anti join batch using (build_id)
),
{%- endif %}

plan_totals as (
    select
        sum(added_count) as added,
        coalesce(sum(updated_count), 0) as updated,
        sum(batch_count) - coalesce(sum(added_count + updated_count), 0) as already_stored,
        sum(if(is_changed, missing_count, 0)) as replaced,
        sum(if(is_batch_day and not is_changed, missing_count, 0)) as missing,
        {%- if earlier %}
        sum(added_count) filter (
            where day > {{ demographics.coalesce_day() }} and day < (
                select {{ demographics.site_day('max_by(earlier.log_ends_at, earlier.loaded_at)') }} from earlier
            ) - {{ demographics.setting('lookback_days') }}
        ) as late
        {%- else %}
        0 as late
        {%- endif %}
    from {{ ref('demographics_load_plan') }}
),

counts as (
    select
        'page_views' as input,
        'read' as reason,
        count(*) as row_count
    from {{ ref('demographics_batch') }}
    {%- for input, rows, row_count in [
        ('profiles', ref('demographics_profile_rows'), 'count(*)'),
        ('pages', ref('demographics_listed_pages'), 'sum(row_count)'),
        ('opt_outs', opt_outs.relation, 'count(*)'),
    ] %}
    union all
    select
        '{{ input }}' as input,
        'read' as reason,
        {{ row_count }} as row_count
    from {{ rows }}
    {%- endfor %}
    {%- for reason, column in {
        'added': 'added',
        'added late': 'late',
        'already stored': 'already_stored',
        'updated': 'updated',
        'deleted: replace': 'replaced',
        "on the batch's days, but not in the batch": 'missing',
    }.items() %}
    union all
    select
        'history' as input,
        {{ demographics.literal(reason) }} as reason,
        {{ column }} as row_count
    from plan_totals
    {%- endfor %}
    union all
    select
        'history' as input,
        'deleted: ' || cause as reason,
        view_count as row_count
    from {{ ref('demographics_purge_counts') }}
    where cause is not null
)

select
    batch.*,
    counts.input,
    counts.reason,
    cast(coalesce(counts.row_count, 0) as bigint) as row_count
from batch
cross join counts
{%- if earlier %}
union all by name
select * from earlier
{%- endif %}
