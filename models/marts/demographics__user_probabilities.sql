{%- set attributes = demographics.attributes() %}

with people as (
    select * from {{ ref('demographics_people') }}
),

classes as (
    select * from {{ demographics.select_classes() }}
),

probabilities as (
    select
        people.user_id,
        classes.attribute,
        classes.class,
        round(cast({{ demographics.of_class(attributes, 'p') }} as double), 8) as probability,
        if({{ demographics.of_attribute(attributes, 'declared') }} is null, 'inferred', 'declared') as source,
        classes.class_index
    from people
    cross join classes

    union all

    -- A declared value that is no class of the model, such as `other`, stands beside the classes.
    select
        declared.user_id,
        declared.attribute,
        declared.class,
        1 as probability,
        'declared' as source,
        null as class_index
    from {{ ref('demographics_declared') }} as declared
    anti join classes on declared.attribute = classes.attribute and declared.class = classes.class
    where declared.attribute in (select known.attribute from classes as known)
)

select
    probabilities.user_id,
    probabilities.attribute,
    probabilities.class,
    probabilities.probability,
    probabilities.source,
    {{ demographics.select_model_id() }} as model_id,
    '{{ invocation_id }}' as build_id,
    probabilities.class_index as class_order
from probabilities
