{% call demographics.store_model_part() %}
with terms as (
    select
        term_index,
        term,
        page_count
    from {{ ref('demographics_terms') }}
    where page_count >= 5
),

-- A word that only a few labelled people have read would give them away.
well_read as (
    select
        feature_index as term_index,
        class_index
    from {{ ref('demographics_audience_weights') }}
    where kind = 'term' and content != 0
),

classes as (
    select * from {{ ref('demographics_classes') }}
),

strengths as (
    {%- if demographics.builds('paper') %}
    select
        'paper' as method,
        class_index,
        term_index,
        gain as strength
    from {{ ref('demographics_paper_term_gains') }}
    {%- endif %}
    {{ 'union all' if demographics.builds('paper') and demographics.builds('joint') }}
    {%- if demographics.builds('joint') %}
    select
        'joint' as method,
        class_index,
        feature_index as term_index,
        content as strength
    from {{ demographics.joint_weights() }}
    where kind = 'term'
    {%- endif %}
),

best as (
    select
        strengths.method,
        strengths.class_index,
        terms.term,
        strengths.strength,
        row_number() over (
            partition by strengths.method, strengths.class_index order by strengths.strength desc, terms.term asc
        ) as place
    from strengths
    inner join terms on strengths.term_index = terms.term_index
    semi join well_read on strengths.term_index = well_read.term_index and strengths.class_index = well_read.class_index
    where strengths.strength > 0
    qualify place <= 50
)

select
    best.method,
    classes.attribute,
    classes.class,
    best.place,
    best.term,
    round(cast(best.strength as double), 6) as strength
from best
inner join classes on best.class_index = classes.class_index
inner join {{ ref('demographics_priors') }} as priors on best.class_index = priors.class_index
where priors.all_labels >= {{ demographics.setting('min_labelled') }}
{% endcall %}
