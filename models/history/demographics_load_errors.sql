{%- set plan = ref('demographics_load_plan') %}
{%- set load_mode, is_confirmed = demographics.setting('load_mode'), demographics.setting('confirm_deletion') %}
{%- set undated = demographics.coalesce_day() %}
{#- The columns that each kind of rewrite leaves unchanged. No time zone changes a time modulo 15 minutes. #}
{%- set rewrites = {
    'other page ids, view ids or view counts': 'visitor_key, viewed_at',
    'other user ids': 'page_key, viewed_at',
    'another time zone': 'visitor_key, page_key, epoch_us(viewed_at) % 900000000',
    'other times': 'visitor_key, page_key, if(is_batch_day, 0, event_key)',
} %}
{%- if demographics.stored('history') %}

with purge_counts as (
    select * from {{ demographics.get_ancestor('purge_counts') }}
),

days as (
    select
        day,
        sum(batch_count) as batch_count,
        coalesce(sum(added_count), 0) as added_count,
        coalesce(sum(missing_count), 0) as missing_count,
        coalesce(sum(missing_count) filter (where is_changed), 0) as deleted_count,
        max(viewed_at) filter (where missing_count > 0) as last_missing_at
    from {{ plan }}
    where is_batch_day
    group by day
),

-- A new row that is later than all the missing rows of its day continues the log, and is no candidate for a copy.
candidates as materialized (
    select plan.* from {{ plan }} as plan
    left join days on plan.day = days.day
    where
        {{ load_mode is none }}
        and (select sum(added_count * missing_count) from days) > 0
        and (
            plan.missing_count > 0
            or plan.added_count > 0 and days.missing_count > 0 and coalesce(plan.viewed_at <= days.last_missing_at, true)
        )
),

rewrite_keys as (
    {%- for cause, columns in rewrites.items() %}
    select
        {{ loop.index }} as priority,
        '{{ cause }}' as cause,
        sum(added_count) as added_count,
        sum(missing_count) as missing_count,
        bool_or(is_batch_day) as is_batch_day
    from candidates
    group by {{ columns }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

rewrite_matches as (
    select
        priority,
        cause,
        count(*) filter (where added_count = missing_count) as matched_keys,
        count(*) filter (where added_count > 0) as added_keys,
        count(*) filter (where missing_count > 0 and is_batch_day) as missing_keys,
        sum(added_count) filter (where added_count = missing_count) as matched_rows
    from rewrite_keys
    group by priority, cause
),

totals as (
    select
        sum(batch_count - added_count) as reloaded_count,
        sum(missing_count) as missing_count,
        sum(batch_count) as batch_count,
        coalesce(sum(batch_count) filter (where day <> {{ undated }}), 0) > 0 and exists (
            select 1 from purge_counts
            where purge_counts.cause is null and purge_counts.view_count > 0 and purge_counts.timed_view_count = 0
        ) as adds_times
    from days
),

-- Two independent Poisson counts are equal for at most 1/e of the keys, however coarse the times are. A copy has equal
-- counts for nearly all. Under 8 matches are evidence only if the batch reloads nine tenths of its days.
rewrite as (
    select
        0 as priority,
        'The batch has times, and the stored views have none' as finding
    from totals
    where adds_times and {{ load_mode is none }}
    union all
    select
        priority,
        matched_rows || ' of the rows in the batch look like stored rows with ' || cause as finding
    from rewrite_matches
    cross join totals
    where
        matched_keys >= 0.75 * least(added_keys, missing_keys)
        and matched_keys >= 0.2 * greatest(added_keys, missing_keys)
        and matched_keys >= if(reloaded_count >= 9 * totals.missing_count, 1, 8)
),

shrinking_days as (
    select
        days.day,
        days.batch_count - days.added_count + days.deleted_count as stored_count,
        if(days.day = {{ undated }} and totals.adds_times, totals.batch_count, days.batch_count) as remaining_count
    from days
    cross join totals
    where remaining_count < stored_count / 2
),

exclusions as (
    select
        sum(view_count) filter (where cause = 'exclusion') as excluded_count,
        sum(view_count) filter (where cause is null or cause = 'exclusion') as stored_count
    from purge_counts
),

messages as (
    select
        min_by(finding, priority) || ', so views would count twice. Set demographics_load_mode to `replace` if the '
        || 'batch is the truth for the days that it covers, or to `append` if its rows are additional views.' as message
    from rewrite
    {%- if not is_confirmed %}
    {%- set confirmation = "To go ahead, add demographics_confirm_deletion: true to this run''s --vars." %}
    union all
    select
        'demographics_load_mode: replace would shrink ' || count(*) || ' days by more than half, such as '
        || min_by(
            if(day = {{ undated }}, 'the views without a time', cast(day as string))
            || ' from ' || stored_count || ' views to ' || remaining_count,
            day
        )
        || '. If the batch holds only a part of those days, use `append`. {{ confirmation }}' as message
    from shrinking_days
    union all
    select
        'demographics_excluded_urls and demographics_excluded_categories would delete ' || excluded_count || ' of '
        || stored_count || ' stored views for good. {{ confirmation }}' as message
    from exclusions
    where excluded_count > stored_count / 20
    {%- endif %}
)

select
    'error' as severity,
    message || ' Nothing was stored or deleted.' as message
from messages
where message is not null
{%- else %}

select
    'error' as severity,
    cast(null as string) as message
from {{ plan }}
where false
{%- endif %}
