{{ config(materialized=demographics.view()) }}
{%- set parameters = demographics.get_tracking_parameters() %}
-- depends_on: {{ ref('demographics_tracking_parameters') }}

with batch as {{ 'not materialized' if target.type == 'duckdb' }} (
    select * from {{ demographics.get_ancestor('batch') }}
),

repeated_views as (
    {{ demographics.select_repeated_views('batch') }}
),

marked as (
    select
        batch.*,
        false as is_duplicate
    from batch
    anti join repeated_views on batch.view_key = repeated_views.view_key
    union all
    select * from repeated_views
),

events as (
    select
        account_id,
        anonymous_id,
        placeholder,
        viewed_at,
        if(is_duplicate, null, {{ demographics.without_parameters('page_id', parameters) }})
            as page_id,
        {%- for column in demographics.get_view_columns() if column != 'page_id' %}
        if(is_duplicate, null, {{ column }}) as {{ column }},
        {%- endfor %}
        is_demo,
        delivered_at,
        if(is_duplicate, 'repeated view_id', dropped) as dropped
    from marked
)

select
    *
    {%- for column, key in demographics.get_key_columns().items() %},
    {{ key }} as {{ column }}
    {%- endfor %}
from events
