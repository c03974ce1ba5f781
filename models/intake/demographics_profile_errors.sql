{{ config(post_hook='{{ demographics.raise_problems(this) }}') }}
{%- set mapped = demographics.setting('gender_values') | map('string') | map('lower') | list %}

with written as (
    select
        attribute,
        written,
        problem,
        count(*) as row_count,
        row_number() over (partition by attribute, problem order by count(*) desc, written asc) as place
    from {{ ref('demographics_answers') }}
    group by attribute, written, problem
),

unreadable as (
    select
        attribute,
        sum(if(problem = 'unreadable', row_count, 0)) / sum(row_count) > 0.25
        or count_if(problem = 'unreadable' and written in ('0', '1', '2')) > 1 as is_widespread,
        sum(if(problem = 'unreadable', row_count, 0)) as row_count,
        {{ demographics.listing("if(problem = 'unreadable' and place <= 5, left(written, 40), null)") }} as examples,
        count_if(written in ('h', 'm')) = 2 as has_h_and_m
    from written
    group by attribute
)

select
    if(
        is_widespread and {{ demographics.is_one_of('attribute', demographics.wanted_attributes()) }},
        'error',
        'warning'
    )
        as severity,
    'demographics_profiles has ' || row_count || ' values for ' || attribute || ' that cannot be read, such as '
    || examples || '. ' || if(
        attribute = 'gender',
        'They count as other until you say what they mean, '
        || 'as in demographics_gender_values: {1: male, 2: female, 0: unknown}.',
        'Write a birth date as 1980-12-31, a birth year as 1980, and an age as 34, 25-34 or 65+.'
    ) as message
from unreadable
where row_count > 0
union all
select
    'error' as severity,
    'demographics_profiles: gender has both H and M, so M could be male or mujer. '
    || 'Say what they mean, as in demographics_gender_values: {H: male, M: female}.' as message
from unreadable
where attribute = 'gender' and has_h_and_m and {{ 'm' not in mapped }}
