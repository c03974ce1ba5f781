with stitched_views as (
    {{ demographics.stitch_views(demographics.get_ancestor('history')) }}
)

select
    user_key,
    page_key,
    viewed_at,
    day,
    views,
    {%- if demographics.uses_signals() %}
    signals,
    {%- endif %}
    {%- if demographics.has_dimensions() %}
    dimensions,
    {%- endif %}
    is_shared_cookie,
    has_no_visitor,
    is_in_window
from stitched_views
{%- if target.type == 'duckdb' %}
-- Sorting once makes the later aggregates by user, and the joins to the users, faster.
order by user_key
{%- endif %}
