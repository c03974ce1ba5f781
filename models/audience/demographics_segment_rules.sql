{%- do demographics.after_handoff('model') %}
{%- set model = ref('demographics_model') %}
{%- set segments = demographics.segments(demographics.attributes()) %}
{%- do demographics.check_reading(segments) %}

with minors as (
    select count(distinct user_id) as declared_minors from {{ ref('demographics_viewer_answers') }}
    where problem is null and min_age is not null and max_age < 18
),

age_model as (
    select max(method) as method from {{ model }}
    where attribute = 'age_group'
),

obstacles as (
    select
        case
            when age_model.method is null then 'age_group is not an attribute'
            when age_model.method = 'prior' then 'no method predicts age_group better than the prior'
            when minors.declared_minors < {{ demographics.setting('min_labelled') }}
                then 'fewer than {{ demographics.setting("min_labelled") }} visitors declared an age under 18'
        end as obstacle
    from minors
    cross join age_model
),

minor_rule as (
    select
        obstacle is null or {{ demographics.setting('adults_only') | lower }} as admits_inferred,
        obstacle is null as is_learnt,
        case
            when obstacle is null
                then 'Declared minors and anyone who is under 18 with a probability of '
                    || '{{ demographics.setting("minor_probability") }} or more are left out.'
            when {{ demographics.setting('adults_only') | lower }}
                then 'The site is for adults only. Declared minors are left out.'
            else 'Segments hold only declared adults. Who is under 18 cannot be learnt, because ' || obstacle
                || '. If the site is for adults only, set demographics_adults_only.'
        end as minors
    from obstacles
),

segment_classes as (
    {%- for segment in segments %}
    {%- set reading = demographics.describe_reading(segment.reading) %}
    select
        {{ loop.index }} as segment_number,
        {{ demographics.literal(segment.name) }} as segment,
        cast({{ segment.precision }} as double) as target_precision,
        cast({{ demographics.literal(reading) if reading else 'null' }} as string) as reading,
        classes.*
    from {{ demographics.select_classes() }} as classes
    where classes.class_index in ({{ segment.indexes | sum(start=[]) | join(', ') }})
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- IAB Tech Lab's Audience Taxonomy 1.1 (CC BY 3.0).
iab_ages as (
    select ages.* from (
        values
        (3, 18, 20), (4, 21, 24), (5, 25, 29), (6, 30, 34), (7, 35, 39), (8, 40, 44), (9, 45, 49),
        (10, 50, 54), (11, 55, 59), (12, 60, 64), (13, 65, 69), (14, 70, 74), (15, 75, 200)
    ) as ages (iab_id, youngest, oldest)
),

-- An age id applies when the segment's bands, together, cover all of its years.
iab_ids as (
    select
        segment_classes.segment_number,
        iab_ages.iab_id
    from segment_classes
    cross join iab_ages
    where segment_classes.attribute = 'age_group'
    group by segment_classes.segment_number, iab_ages.iab_id, iab_ages.youngest, iab_ages.oldest
    having
        sum(greatest(0, 1 + least(coalesce(max_age, oldest), oldest) - greatest(min_age, youngest)))
        = 1 + oldest - youngest
    union all
    select
        segment_number,
        if(class = 'female', 49, 50) as iab_id
    from segment_classes
    where attribute = 'gender'
),

iab_lists as (
    select
        segment_number,
        {{ demographics.sorted_list('iab_id') }} as iab_ids
    from iab_ids
    group by segment_number
)

select * from segment_classes
left join iab_lists using (segment_number)
cross join minor_rule
