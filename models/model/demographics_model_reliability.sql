{% call demographics.store_model_part() %}
with bins as (
    select
        method,
        class_index,
        cast(least(floor(probability * 10), 9) as int) as bin,
        count(*) as users,
        avg(probability) as predicted,
        avg(cast(is_true as int)) as observed,
        -- Wilson's 95% interval.
        (observed + 1.92 / users) / (1 + 3.84 / users) as centre,
        1.96 * sqrt(observed * (1 - observed) / users + 0.96 / users / users) / (1 + 3.84 / users) as margin
    from ({{ demographics.outcomes() }}) as outcomes
    where history = 'whole'
    group by method, class_index, bin
    having count(*) >= {{ demographics.setting('min_labelled') }}
)

select
    bins.method,
    classes.attribute,
    classes.class,
    bins.bin,
    bins.users,
    round(bins.predicted, 6) as predicted,
    round(bins.observed, 6) as observed,
    round(greatest(bins.centre - bins.margin, 0), 6) as observed_lower,
    round(least(bins.centre + bins.margin, 1), 6) as observed_upper
from bins
inner join {{ ref('demographics_classes') }} as classes on bins.class_index = classes.class_index
{% endcall %}
