with days as (
    select
        cast(viewed_at as date) as day,
        count(page_key) as row_count,
        max(if(page_key is null, null, viewed_at)) as latest_at
    from {{ ref('demographics_history') }}
    group by cast(viewed_at as date)
),

dated as (
    select
        *,
        min(day) over () as first_day
    from days
    where latest_at is not null
),

-- Days in the future come from wrong clocks, and must not set the end of the log, unless there are no other days.
past_days as (
    select * from dated
    where day <= date '{{ run_started_at.date() }}' + 1 or first_day > date '{{ run_started_at.date() }}'
),

typical_day as (
    select median(row_count) as typical from past_days
),

ordinary_days as (
    select day from past_days
    where row_count >= (select greatest(least(typical, 2), typical / 20) from typical_day)
),

log_end as (
    select max(latest_at) as log_ends_at from past_days
    where day <= (select max(day) + 1 from ordinary_days)
)

select * from days
cross join log_end
