{# A query for the weights that visitors are scored with. #}
{% macro scoring_weights() -%}
    {%- set learns = target.type == 'duckdb' %}
    select
        page_key,
        class_index,
        stored.idf
        {%- for pooling in demographics.get_poolings() %},
        {{ ('coalesce(learnt.{0}, stored.{0}) as {0}' if learns else 'stored.{0}').format(pooling.name) }}
        {%- endfor %}
    from {{ demographics.get_ancestor('page_weights') if learns else ref('demographics_page_weights') }} as stored
    {%- if learns %}
    left join {{ ref('demographics_learnt_weights') }} as learnt using (page_key, class_index)
    {%- endif %}
{%- endmacro %}
