with declared as (
    select * from {{ ref('demographics_declared') }}
),

classes as (
    select distinct
        attribute,
        class,
        cast(null as int) as min_age,
        cast(null as int) as max_age
    from declared
    where kind = 'label' and attribute not in ('gender', 'age_group')
    union all
    select
        'age_group' as attribute,
        *
    from ({{ demographics.age_groups() }}) as age_groups
    union all
    select genders.* from (
        values ('gender', 'female', null, null), ('gender', 'male', null, null)
    ) as genders (attribute, class, min_age, max_age)
),

attributes as (
    {%- for attribute in demographics.wanted_attributes() %}
        select
            {{ demographics.literal(attribute) }} as attribute,
            {{ loop.index }} as place
        {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    attribute,
    classes.class,
    cast(row_number() over (
        order by attributes.place, classes.min_age, {{ demographics.class_place() }}, classes.class
    ) as int) as class_index,
    classes.min_age,
    classes.max_age
from classes
inner join attributes using (attribute)
{%- if not demographics.setting('attributes') %}
    where attribute in (select declared.attribute from declared)
{%- endif %}
