with ranked as (
    select
        *,
        {{ demographics.band_start('min_age') }} as first_band,
        {{ demographics.band_start('max_age') }} as last_band,
        class = 'undisclosed' or (attribute = 'gender' and class = 'other') as is_kept,
        rank() over (partition by user_id, attribute order by updated_at desc nulls last, preference asc) as place
    from {{ ref('demographics_viewer_answers') }}
    where problem is null and {{ demographics.is_one_of('attribute', demographics.wanted_attributes()) }}
),

latest as (
    select
        user_id,
        attribute,
        -- If a user's answers conflict and one is `other` or `undisclosed`, that one is published, never a guess.
        coalesce(min(if(is_kept, class, null)), min(class)) as class,
        min(first_band) as first_band,
        max(last_band) as last_band,
        case
            when bool_or(is_kept) then 'kept'
            when min(class) <> max(class) or max(first_band) > min(last_band) then 'conflict'
            when min(first_band) < max(last_band) then 'candidate'
            else 'label'
        end as kind
    from ranked
    where place = 1
    group by user_id, attribute
),

age_groups as (
    {{ demographics.age_groups() }}
)

select
    latest.user_id,
    latest.attribute,
    coalesce(latest.class, age_groups.class) as class,
    latest.kind
from latest
left join age_groups on latest.class is null and age_groups.min_age between latest.first_band and latest.last_band
where latest.kind <> 'conflict'
