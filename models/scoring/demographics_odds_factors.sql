{%- do demographics.after_handoff('model') %}
{%- set attributes = demographics.attributes() %}
{#- Only a survey makes the factors depend on the scores. #}
{%- do demographics.corrected(attributes, '') if demographics.setting('known_totals') %}
{%- set surveyed = demographics.survey_factors(attributes) %}

with surveyed as (
    select
        0 as class_index,
        cast(null as double) as odds_factor
    {%- for index, factor in surveyed.items() %}
    union all
    select
        {{ index }} as class_index,
        {{ factor }} as odds_factor
    {%- endfor %}
)

select
    model.class_index,
    model.method,
    coalesce(surveyed.odds_factor, model.odds_factor) as odds_factor,
    if(surveyed.class_index is null, model.share_error, 0) as share_error,
    model.share,
    surveyed.class_index is not null as is_surveyed
from {{ ref('demographics_model') }} as model
left join surveyed on model.class_index = surveyed.class_index
