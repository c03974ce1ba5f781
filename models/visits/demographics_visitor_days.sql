{{ config(materialized=demographics.view()) }}

select
    user_key,
    day,
    page_key,
    {%- if demographics.has_dimensions() %}
    {{ demographics.view_dimensions() }} as dimensions,
    {%- endif %}
    views
from {{ demographics.select_counted_views() }} as counted_views
