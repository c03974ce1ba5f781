{{ config(post_hook='{{ demographics.delete_replaced_models() }}') }}
{%- set earlier = demographics.stored('model_log') %}
{%- for part in ['classes', 'weights', 'head', 'pages', 'labels', 'scores', 'reliability', 'confusion', 'top_terms'] %}
-- depends_on: {{ ref('demographics_model_' ~ part) }}
{%- endfor %}

with run as (
    select * from {{ ref('demographics_training_run') }}
),

by_attribute as (
    select
        attribute,
        method,
        map_from_entries(list((metric, value) order by metric)) as metrics
    from {{ ref('demographics_model_metrics') }}
    semi join run using (model_id)
    where is_published and slice = 'all' and class is null
    group by attribute, method
)

select
    run.model_id,
    run.trained_at,
    run.format_version,
    run.settings,
    (select count(*) from {{ demographics.get_ancestor('corpus_users') }}) as users,
    (select count(distinct user_index) from {{ demographics.get_ancestor('corpus_labels') }}) as labelled_users,
    (select count(*) from {{ demographics.get_ancestor('corpus_pages') }}) as pages,
    (select count(*) from {{ demographics.get_ancestor('corpus_clicks') }}) as clicks,
    (select cast(to_json(list(by_attribute order by attribute)) as varchar) from by_attribute) as metrics
from run
{%- if earlier %}
anti join {{ earlier }} using (model_id)
union all by name
select * from {{ earlier }}
{%- endif %}
