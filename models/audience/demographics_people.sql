{%- set attributes = demographics.attributes() %}

with corrected as (
    {{ demographics.corrected(attributes, ref('demographics_odds_factors')) }}
),

ages as (
    select
        {{ demographics.text_key('user_id') }} as user_key,
        min(min_age) as declared_min_age
    from {{ ref('demographics_viewer_answers') }}
    where problem is null and min_age is not null
    group by user_id
)

select
    user_key,
    visitors.user_id,
    corrected.pages_viewed,
    visitors.views,
    visitors.first_viewed_at,
    visitors.last_viewed_at,
    ages.declared_min_age,
    cast(if(ages.declared_min_age is null, corrected.minor_probability, null) as float) as minor_probability,
    {%- for attribute in attributes %}
    declared_{{ attribute.number }},
    has_profile_{{ attribute.number }},
    is_labelled_{{ attribute.number }},
    {%- endfor %}
    {{ demographics.class_columns(attributes, 'p') | join(', ') }}
from corrected
left join ages using (user_key)
inner join {{ ref('demographics_visitors') }} as visitors using (user_key)
