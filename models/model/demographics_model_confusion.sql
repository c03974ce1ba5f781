{% call demographics.store_model_part() %}
with counts as (
    select
        method,
        class_index as true_index,
        predicted_index,
        count(*) as users
    from ({{ demographics.outcomes() }}) as outcomes
    where history = 'whole' and is_true
    group by method, class_index, predicted_index
),

methods as (
    select distinct method from counts
),

classes as (
    select * from {{ ref('demographics_classes') }}
)

select
    methods.method,
    truth.attribute,
    truth.class as true_class,
    predicted.class as predicted_class,
    coalesce(counts.users, 0) as users
from methods
cross join classes as truth
inner join classes as predicted on truth.attribute = predicted.attribute
left join counts
    on
        methods.method = counts.method
        and truth.class_index = counts.true_index
        and predicted.class_index = counts.predicted_index
{% endcall %}
