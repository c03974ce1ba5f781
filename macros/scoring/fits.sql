{# Queries for the weights and the heads that each method has fitted. The published joint fit has no `fold`. #}

{% macro joint_weights() -%}
    (
        select fold, kind, feature_index, class_index, idf, content, {{ demographics.get_poolings() | join(', ', 'name') }}
        from {{ ref('demographics_joint_fits') }}
        where kind != 'head'
    )
{%- endmacro %}


{% macro joint_heads() -%}
    (
        select
            fold,
            feature_index as pages_viewed,
            class_index,
            intercept,
            {%- for pooling in demographics.get_poolings() %}
            {{ pooling.name }} as {{ pooling.name }}_gain,
            {%- endfor %}
            signal as signal_gain,
            least_probability,
            false_label_rate,
            heldout_gain,
            heldout_squares
        from {{ ref('demographics_joint_fits') }}
        where kind = 'head'
    )
{%- endmacro %}


{% macro paper_weights() -%}
    (
        select method, feature_index as page_index, class_index, cast(null as float) as idf, plain
        from {{ ref('demographics_paper_fits') }}
        where kind = 'page'
    )
{%- endmacro %}


{% macro paper_heads() -%}
    (
        select method, feature_index as pages_viewed, class_index, intercept, plain as plain_gain, 0 as least_probability
        from {{ ref('demographics_paper_fits') }}
        where kind = 'head'
    )
{%- endmacro %}
