with day_periods as (
    select * from {{ ref('demographics_day_periods') }}
)

select
    period_key,
    period,
    first_day,
    month_bit,
    week_bit,
    cast(count(*) as int) as days
from day_periods
group by period_key, period, first_day, month_bit, week_bit
union all
select
    0 as period_key,
    'all' as period,
    null as first_day,
    1 as month_bit,
    0 as week_bit,
    cast(count(distinct day) as int) as days
from day_periods
