{%- do demographics.after_handoff('model') %}
{%- set end_day_number, day_number = demographics.day_number('end_day'), demographics.day_number('day') %}

with log_days as (
    select distinct
        day,
        {{ demographics.end_day() }} as end_day
    from {{ ref('demographics_visitor_days') }}
    where day is not null
),

-- `age` counts the periods of that kind back from the end of the log. Day 0 of 1970 was a Thursday.
period_starts as (
    {%- for period, first_day, age in [
        ('day', 'day', '-1'),
        ('week', "date_trunc('week', day)", 'floor(({} + 3) / 7) - floor(({} + 3) / 7)'.format(end_day_number, day_number)),
        ('month', "date_trunc('month', day)", '12 * (year(end_day) - year(day)) + month(end_day) - month(day)'),
        ('last_30_days', 'end_day - 29', '60'),
    ] %}
    select
        day,
        '{{ period }}' as period,
        {{ loop.index }} as kind,
        cast({{ first_day }} as date) as first_day,
        cast({{ age }} as int) as age
    from log_days
    {{ 'where day between end_day - 29 and end_day' if loop.last else 'union all' }}
    {%- endfor %}
)

select
    day,
    period,
    first_day,
    cast(5 * {{ demographics.day_number('first_day') }} + kind as int) as period_key,
    cast(if(kind = 4 or (kind = 3 and age between 0 and 59), pow(2, age + 1), 0) as bigint) as month_bit,
    cast(if(kind = 2 and age between 0 and 59, pow(2, age), 0) as bigint) as week_bit
from period_starts
