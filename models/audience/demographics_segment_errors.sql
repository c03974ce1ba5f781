{%- set segment_classes = ref('demographics_segment_rules') %}

with corrected as (
    {{ demographics.heldout_classes() }}
),

by_attribute as (
    select
        segment_classes.segment_number,
        corrected.user_index,
        sum(corrected.probability) as probability,
        max(corrected.is_true) as is_true,
        max(corrected.weight) as weight
    from corrected
    inner join {{ segment_classes }} as segment_classes using (class_index)
    group by segment_classes.segment_number, corrected.user_index, segment_classes.attribute
    having max(corrected.is_top)
),

sizes as (
    select
        segment_number,
        count(distinct attribute) as attribute_count
    from {{ segment_classes }}
    group by segment_number
),

by_user as (
    select
        segment_number,
        exp(sum(ln(greatest(by_attribute.probability, 1e-30)))) as probability,
        min(by_attribute.is_true) as is_true,
        exp(sum(ln(by_attribute.weight))) as weight
    from by_attribute
    inner join sizes using (segment_number)
    group by segment_number, by_attribute.user_index
    having count(*) = max(sizes.attribute_count)
)

select
    segment_number,
    cast(least(floor(round(probability, 9) * 100), 99) as int) as band,
    count(*) as users,
    sum(weight) as weight,
    sum(weight * cast(is_true as int)) as hits,
    sum(weight * probability) as expected_hits
from by_user
group by segment_number, cast(least(floor(round(probability, 9) * 100), 99) as int)
