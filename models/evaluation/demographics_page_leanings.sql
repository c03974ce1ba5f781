{{ config(materialized=demographics.view()) }}

{%- if demographics.builds('joint') %}

with weights as (
    select * from {{ demographics.joint_weights() }}
    where kind = 'page'
),

typical as (
    select
        cast(least(median(pages_viewed), {{ demographics.longest_history() }}) as int) as pages_viewed,
        1 as views
    from {{ ref('demographics_histories') }}
    where is_registered and history = 'whole'
),

rarity as (
    select sum(weights.idf * weights.idf * pages.readers) / sum(pages.readers) as mean_square
    from weights
    inner join {{ ref('demographics_corpus_pages') }} as pages on weights.feature_index = pages.page_index
    where weights.fold = 0 and weights.class_index = 1
)

select
    weights.fold,
    weights.feature_index as page_index,
    weights.class_index,
    cast(
        {%- for pooling in demographics.get_poolings() %}
        {{ '+' if not loop.first }} {{ pooling.name }}_gain * {{ pooling.name }} * {{ pooling.strength }}
        / {{ pooling.norm.format(pages='pages_viewed', squares='pages_viewed * mean_square') }}
        {%- endfor %}
        as float
    ) as leaning
from weights
inner join {{ demographics.joint_heads() }} as heads using (fold, class_index)
inner join typical using (pages_viewed)
cross join rarity
{%- else %}

select
    folds.fold,
    weights.page_index,
    weights.class_index,
    weights.plain as leaning
from {{ demographics.paper_weights() }} as weights
cross join (select distinct fold from {{ ref('demographics_histories') }}) as folds
where weights.method = 'paper_page_smoothed'
{%- endif %}
