{%- set attributes = demographics.attributes() %}

select
    people.user_id,
    people.pages_viewed,
    people.views,
    {%- for attribute in attributes %}
    {%- set declared = 'declared_' ~ attribute.number %}
    {%- set probabilities = demographics.class_columns([attribute], 'p') | join(', ') %}
    coalesce({{ declared }}, class_{{ attribute.number }}.class) as {{ adapter.quote(attribute.name) }},
    if({{ declared }} is null, round(cast(greatest({{ probabilities }}) as double), 8), 1)
        as {{ adapter.quote(attribute.name ~ '_probability') }},
    if({{ declared }} is null, 'inferred', 'declared') as {{ adapter.quote(attribute.name ~ '_source') }},
    {%- endfor %}
    {{ demographics.select_model_id() }} as model_id,
    '{{ invocation_id }}' as build_id,
    people.first_viewed_at,
    people.last_viewed_at
from {{ ref('demographics_people') }} as people
{%- for attribute in attributes %}
inner join {{ demographics.select_classes() }} as class_{{ attribute.number }}
    on {{ demographics.top_class(attribute) }} = class_{{ attribute.number }}.class_index
{%- endfor %}
