with site as (
    {{ demographics.site_shares(demographics.attributes()) }}
),

-- A period with too few visitors shows the site's overall shares. A category or a dimension's value with too few has
-- no row, so that its name is not published.
shares as (
    select
        sums.*,
        step * greatest(round(weight / step), 1) as rounded_weight,
        if(uses_profiles, round(inferred_weight / weight, 2), 1) as own_part,
        if(used_weight > 0, class_weight / used_weight, site.site_share) as class_share
    from {{ ref('demographics_period_sums') }} as sums
    left join site on sums.class_index = site.class_index
    where used_weight > 0 or (dimension is null and site.class_index is not null)
),

-- A visitor's gender by age is inferred if either of the two is.
compared as (
    select
        *,
        if(
            attribute = 'gender, age_group',
            max(if(dimension is null and attribute in ('gender', 'age_group'), own_part, 0))
                over (partition by period_key, measure),
            own_part
        ) as inferred_part,
        max(if(dimension is null, class_share, null)) over (partition by period_key, measure, class_index) as site_share
    from shares
),

-- Three errors add up: in the estimated make-up of the unregistered, in each visitor's guess, and from rounding.
margins as (
    select
        *,
        ceil(1000 * 1.96 * sqrt(
            pow(inferred_part * share_error, 2)
            + inferred_part * class_share * (1 - class_share) * weight_squares / weight / greatest(used_weight, 1)
            + pow(step / rounded_weight, 2) / 12
        )) / 1000 as margin
    from compared
)

select
    period,
    day,
    concat_ws(' by ', measure, if(attribute = 'gender, age_group', 'gender and age', dimension)) as measure,
    attribute,
    class,
    round(class_share, 6) as share,
    round(greatest(class_share - margin, 0), 6) as share_lower,
    round(least(class_share + margin, 1), 6) as share_upper,
    round(rounded_weight * class_share, 1) as total,
    round(rounded_weight * greatest(class_share - margin, 0), 1) as total_lower,
    round(rounded_weight * least(class_share + margin, 1), 1) as total_upper,
    '{{ invocation_id }}' as build_id,
    class_index as class_order,
    days,
    dimension,
    dimension_value,
    if(dimension is null, null, round(100 * class_share / nullif(site_share, 0), 1)) as audience_index,
    is_surveyed
from margins
