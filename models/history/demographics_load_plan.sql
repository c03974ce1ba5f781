{%- set history, batch = demographics.stored('history'), demographics.get_ancestor('batch_events') %}
{%- set purge_counts, purge_cause = ref('demographics_purge_counts'), demographics.get_purge_cause() %}
{%- set replaces = demographics.setting('load_mode') == 'replace' %}
{%- set day, undated = demographics.coalesce_day(demographics.site_day('viewed_at')), demographics.coalesce_day() %}
{%- if history %}
{%- set parameters = demographics.get_tracking_parameters() %}

with batch_days as (
    select distinct {{ day }} as day from {{ batch }}
    where viewed_at is not null or dropped is null
    union
    -- A history without times counts as one day, which every batch with rows covers.
    select {{ undated }} as day from {{ purge_counts }}
    where cause is null and timed_view_count = 0 and exists (select 1 from {{ batch }})
),

-- A copy under another time zone may be stored on a neighbouring day.
nearby_days as (
    select day + unnest([-2, -1, 0, 1, 2]) as day from batch_days
),

nearby_views as materialized (
    select * from {{ history }}
    where page_id is not null and {{ demographics.coalesce_day('cast(viewed_at as date)') }} in (select day from nearby_days)
),

-- The stored views as they will be after the purge, and the batch's.
events as (
    select
        * replace (
            {{ demographics.without_parameters('page_id', parameters) }} as page_id,
            if({{ demographics.is_blocked_cookie() if demographics.has_opt_outs() else 'false' }}, null, anonymous_id)
                as anonymous_id
        ),
        true as is_stored
    from nearby_views
    where {{ purge_cause }} is null
    union all by name
    select
        *,
        {{ demographics.literal(demographics.setting('time_zone')) }} as time_zone,
        false as is_stored
    from {{ batch }}
    where dropped is null
),

keys as (
    select
        {{ demographics.compute_event_key() }} as event_key,
        viewed_at,
        any_value({{ demographics.text_key('coalesce(anonymous_id, account_id)') }}) as visitor_key,
        any_value({{ demographics.text_key('page_id') }}) as page_key,
        any_value(view_key) as view_key,
        min(time_zone) as time_zone,
        count(*) filter (where is_stored) as stored_count,
        count(*) filter (where not is_stored) as batch_count,
        sum(
            if(is_stored, -1, 1) * cast({{ demographics.text_key('concat_ws(chr(0), title, signals, dimensions)') }} as hugeint)
        ) <> 0 as has_other_details
    from events
    group by event_key, viewed_at
),

differences as materialized (
    select
        *,
        {{ day }} as day,
        greatest(batch_count - stored_count, 0) as new_count,
        greatest(stored_count - batch_count, 0) as missing_count
    from keys
    where stored_count <> batch_count or has_other_details
),

counters as (
    select view_key as counter_key from differences
    group by view_key
    having count(distinct (viewed_at, visitor_key)) > 2
),

-- A new row updates the missing row with its view id and time. A counter's rows must also have the same visitor.
updates as (
    select unnest([min(event_key), max(event_key)]) as event_key
    from differences
    left join counters on differences.view_key = counters.counter_key
    where view_key is not null
    group by view_key, viewed_at, if(counter_key is null, null, visitor_key)
    having count(*) = 2 and sum(new_count) = 1 and sum(missing_count) = 1
),

{%- if replaces %}

local_times as (
    select
        *,
        timezone(time_zone, timezone('UTC', viewed_at)) as local_time
    from differences
),

-- After a change of time zone, a stored row is replaced if the batch covers its day in both zones, or has it at the
-- same local time.
replaced as (
    select event_key from local_times
    where
        day in (select batch_days.day from batch_days)
        and {{ demographics.coalesce_day('cast(local_time as date)') }} in (select batch_days.day from batch_days)
    union
    select event_key from local_times
    semi join (select * from local_times where new_count > 0) using (visitor_key, page_key, local_time)
),
{%- endif %}

classified as (
    select
        *,
        event_key in (select updates.event_key from updates) as is_update,
        {{ 'event_key in (select replaced.event_key from replaced)' if replaces else 'false' }} as is_replaced
    from differences
),

changes as (
    select
        event_key,
        day,
        viewed_at,
        visitor_key,
        page_key,
        if(is_update, 0, new_count) as added_count,
        if(is_update, new_count, if(stored_count = batch_count, batch_count, 0)) as updated_count,
        if(is_update, 0, missing_count) as missing_count,
        is_update or is_replaced or batch_count >= stored_count as is_changed
    from classified
),

day_totals as (
    select
        {{ day }} as day,
        count(*) as batch_count
    from {{ batch }}
    where dropped is null
    group by all
)

select
    *,
    day in (select batch_days.day from batch_days) as is_batch_day
from changes
union all by name
select
    day,
    coalesce(day_totals.batch_count, 0) as batch_count,
    true as is_batch_day
from batch_days
left join day_totals using (day)
{%- else %}

select
    cast(null as date) as day,
    count(*) as added_count,
    0 as updated_count,
    0 as missing_count,
    false as is_changed,
    false as is_batch_day,
    count(*) as batch_count
from {{ batch }}
where dropped is null
{%- endif %}
