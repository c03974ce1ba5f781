{%- set attributes = demographics.attributes() %}
{%- set crossed = demographics.get_gender_age_attribute(attributes) %}
{%- set visitor_days, people = demographics.get_ancestor('visitor_days'), ref('demographics_people') %}
{%- set summed = demographics.class_columns(attributes, 'p') %}
{%- for attribute in attributes %}
    {%- do summed.extend(['is_labelled_' ~ attribute.number, 'has_profile_' ~ attribute.number]) %}
{%- endfor %}

with day_periods as (
    select * from {{ ref('demographics_day_periods') }}
),

classes as (
    select
        class_index,
        attribute
    from {{ demographics.select_classes() }} as classes
    union all
    select
        class_index,
        attribute
    from {{ ref('demographics_gender_age_classes') }}
),

user_days as (
    select
        user_key,
        day,
        cast(sum(views) as bigint) as views
    from {{ visitor_days }}
    where day is not null
    group by user_key, day
),

days as (
    select
        user_key,
        period_key,
        views
    from user_days
    inner join day_periods using (day)
    where period = 'day'
),

-- Three small aggregates are faster than one large one.
user_periods as (
    {%- for period in ['week', 'month', 'last_30_days'] %}
    select
        user_key,
        period_key,
        cast(sum(views) as bigint) as views
    from user_days
    inner join day_periods using (day)
    where period = '{{ period }}'
    group by user_key, period_key
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

longer_periods as (
    select
        period_key,
        user_periods.views,
        {{ summed | join(', ') }}
    from user_periods
    inner join {{ people }} using (user_key)
    union all
    select
        0 as period_key,
        views,
        {{ summed | join(', ') }}
    from {{ people }}
)

{%- if crossed %},
{%- set gender, age = crossed.parts %}

impurities as (
    select
        *,
        {%- for part in crossed.parts %}
        {{ '*' if not loop.first }} (
            {%- for index in part.indexes %}
            {{ '+' if not loop.first }} p_{{ index }} * (1 - p_{{ index }})
            {%- endfor %}
        )
        {%- endfor %} as impurity
    from longer_periods
),

dependences as (
    select {{ demographics.as_columns([crossed], 'dependence', 'dependence') }}
    from {{ ref('demographics_gender_age_classes') }}
),

-- Summing these probabilities over the ages gives the gender's probability again, and the reverse.
crossed_periods as (
    select
        impurities.*,
        is_labelled_{{ gender.number }} and is_labelled_{{ age.number }} as is_labelled_{{ crossed.number }},
        has_profile_{{ gender.number }} or has_profile_{{ age.number }} as has_profile_{{ crossed.number }}
        {%- for index, pair in zip(crossed.indexes, crossed.pairs) %},
        p_{{ pair[0] }} * p_{{ pair[1] }} + impurity * dependence_{{ index }} as p_{{ index }}
        {%- endfor %}
    from impurities
    cross join dependences
)
{%- endif %}

select * from ({{ demographics.reader_sums(attributes, 'days', 'period_key', by='measure') }}) as day_sums
union all
select * from ({{ demographics.reader_sums(
    attributes + ([crossed] if crossed else []), 'crossed_periods' if crossed else 'longer_periods', 'period_key',
    by='measure', is_joined=true, classes='classes'
) }}) as longer_sums
