{% call demographics.store_model_part() %}
with by_class as (
    select * from {{ ref('demographics_class_metrics') }}
    where value is not null
),

overall as (
    select * from {{ ref('demographics_overall_metrics') }}
),

classes as (
    select * from {{ ref('demographics_classes') }}
),

choice as (
    select * from {{ ref('demographics_method_choice') }}
),

metrics as (
    select * exclude (users) from overall
    union all by name
    select * from by_class
    union all by name
    -- With two classes the two AUCs are one and the same, so averaging them gains no certainty.
    select
        method,
        attribute,
        slice,
        if(metric = 'auc', metric, 'macro_' || metric) as metric,
        avg(value) as value,
        avg(variance) / greatest(count(*) - 1, 1) as variance
    from by_class
    group by method, attribute, slice, by_class.metric
    {%- if demographics.builds('paper') %}
    union all by name
    select
        method,
        attribute,
        'all' as slice,
        'page_accuracy' as metric,
        accuracy as value,
        accuracy * (1 - accuracy) / pages as variance
    from {{ ref('demographics_paper_page_accuracy') }}
    {%- endif %}
    {%- if demographics.builds('joint') %}
    union all by name
    select distinct
        'joint' as method,
        classes.attribute,
        'all' as slice,
        'false_label_rate' as metric,
        heads.false_label_rate as value
    from {{ demographics.joint_heads() }} as heads
    inner join classes using (class_index)
    where heads.fold is null
    {%- endif %}
),

sizes as (
    select distinct
        method,
        attribute,
        slice,
        users
    from overall
    where slice = 'all' or users >= {{ demographics.setting('min_labelled') }}
),

margins as (
    select
        *,
        if(variance is null, null, 1.96 * sqrt(greatest(variance, 0))) as margin,
        variance is not null and metric not in ('skill', 'log_loss', 'calibration_error') as is_proportion
    from metrics
),

-- A perfect score has no variance, but proves little on a few users. So no interval is narrower than Wilson's.
widened as (
    select
        *,
        (value + 1.92 / users) / (1 + 3.84 / users) as centre,
        1.96 * sqrt(greatest(value * (1 - value), 0) / users + 0.96 / users / users) / (1 + 3.84 / users) as half_width,
        if(is_proportion, least(value - margin, centre - half_width), value - margin) as lowest,
        if(is_proportion, greatest(value + margin, centre + half_width), value + margin) as highest
    from margins
    inner join sizes using (method, attribute, slice)
)

select
    widened.method,
    widened.attribute,
    widened.slice,
    classes.class,
    widened.metric,
    round(widened.value, 6) + 0 as value,
    round(if(lowest < 0 and metric != 'skill', 0, lowest), 6) + 0 as value_lower,
    round(if(highest > 1 and metric != 'log_loss', 1, highest), 6) as value_upper,
    widened.users,
    widened.method = choice.method as is_published,
    starts_with(widened.slice, 'shortened') as is_shortened
from widened
inner join choice on widened.attribute = choice.attribute
left join classes on widened.class_index = classes.class_index
{% endcall %}
