{%- set columns = 'weight, weight_squares, step, uses_profiles, used_weight, inferred_weight, class_weight' %}

with classes as (
    select
        class_index,
        attribute,
        class,
        share_error,
        is_surveyed
    from {{ demographics.select_classes() }} as classes
    inner join {{ demographics.get_ancestor('odds_factors') }} using (class_index)
    union all
    select
        class_index,
        attribute,
        class,
        share_error,
        is_surveyed
    from {{ demographics.get_ancestor('gender_age_classes') }}
),

sums as (
    select
        period_key,
        measure,
        cast(null as string) as dimension,
        cast(null as string) as dimension_value,
        class_index,
        {{ columns }}
    from {{ ref('demographics_site_sums') }}
    union all
    select
        period_key,
        'visitors' as measure,
        dimension,
        dimension_value,
        class_index,
        {{ columns }}
    from {{ ref('demographics_dimension_sums') }}
)

select
    periods.period,
    periods.first_day as day,
    periods.days,
    classes.attribute,
    classes.class,
    classes.is_surveyed,
    classes.share_error,
    sums.*
from sums
inner join classes on sums.class_index = classes.class_index
inner join {{ demographics.get_ancestor('periods') }} as periods on sums.period_key = periods.period_key
