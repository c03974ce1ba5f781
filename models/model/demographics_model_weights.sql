{%- set poolings = demographics.get_poolings() | map(attribute='name') | list %}

{% call demographics.store_model_part() %}
with chosen as (
    select
        class_index,
        if(method like 'paper%', 'paper', method) as method
    from {{ ref('demographics_method_choice') }}
    inner join {{ ref('demographics_classes') }} using (attribute)
),
{%- for method in ['paper', 'joint'] if demographics.builds(method) %}

{{ method }}_classes as (
    select class_index from chosen
    where method = '{{ method }}'
),
{%- endfor %}

features as (
    select
        'page' as kind,
        page_index as feature_index,
        page_id as feature,
        null as term_idf
    from {{ ref('demographics_corpus_pages') }}
    union all
    select
        'term' as kind,
        term_index as feature_index,
        term as feature,
        idf as term_idf
    from {{ ref('demographics_terms') }}
    union all
    select distinct
        'category' as kind,
        category_index as feature_index,
        category as feature,
        null as term_idf
    from {{ ref('demographics_corpus_categories') }}
    {%- if demographics.uses_signals() %}
    union all
    select distinct
        'signal' as kind,
        signal_index as feature_index,
        signal as feature,
        null as term_idf
    from {{ ref('demographics_corpus_signals') }}
    {%- endif %}
),

weights as (
    {%- if demographics.builds('paper') %}
    select
        'page' as kind,
        page_index as feature_index,
        class_index,
        idf,
        plain
    from {{ demographics.paper_weights() }}
    where method = 'paper_page_smoothed' and class_index in (select class_index from paper_classes)
    union all by name
    select * from {{ ref('demographics_content_weights') }}
    where class_index in (select class_index from paper_classes)
    {%- endif %}
    {{ 'union all by name' if demographics.builds('paper') and demographics.builds('joint') }}
    {%- if demographics.builds('joint') %}
    select * exclude (fold, content) from {{ demographics.joint_weights() }}
    where fold is null and class_index in (select class_index from joint_classes)
    {%- endif %}
)

select
    features.kind,
    features.feature,
    weights.class_index,
    coalesce(features.term_idf, weights.idf) as idf,
    {%- for pooling in poolings %}
    weights.{{ pooling }},
    {%- endfor %}
    audience.content
from weights
left join {{ ref('demographics_audience_weights') }} as audience
    on
        weights.kind = audience.kind
        and weights.feature_index = audience.feature_index
        and weights.class_index = audience.class_index
inner join features on weights.kind = features.kind and weights.feature_index = features.feature_index
{% endcall %}
