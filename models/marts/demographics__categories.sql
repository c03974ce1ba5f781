with sums as (
    select * from {{ ref('demographics_period_sums') }}
    where measure = 'visitors' and {{ "period <> 'day'" if demographics.has_category_periods() else "period = 'all'" }}
),

category_sums as (
    select
        *,
        dimension_value as category
    from sums
    where dimension = 'category'
),

site as (
    select
        period_key,
        period,
        day,
        class_index,
        class_weight as site_class_weight,
        used_weight as site_weight
    from sums
    where dimension is null
),

estimates as (
    select
        category,
        class_index,
        max(site_share) as overall_share,
        avg(share) as estimate
    from {{ ref('demographics_page_audiences') }}
    inner join {{ ref('demographics_page_categories') }} using (page_key)
    group by category, class_index
),

-- A category that nobody has read has rows for the whole log alone.
found as (
    select
        category,
        class_index,
        overall_share,
        coalesce(period_key, 0) as period_key,
        {{ demographics.blended_shares('estimate') }}
    from estimates
    left join category_sums using (category, class_index)
),

shares as (
    select
        found.*,
        site.period,
        site.day,
        if(period_key = 0, overall_share, (site_class_weight + overall_share) / (site_weight + 1)) as site_share
    from found
    inner join site using (period_key, class_index)
)

{{ demographics.published_shares('shares', 'category', more=['period', 'day']) }}
