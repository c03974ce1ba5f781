{%- set signal = ['signal'] if demographics.uses_signals() else [] %}

{% call demographics.store_model_part() %}
with chosen as (
    select
        priors.class_index,
        priors.published_prior,
        choice.method,
        if(choice.method = 'paper', 'paper_page_smoothed', choice.method) as head_method
    from {{ ref('demographics_method_choice') }} as choice
    inner join {{ ref('demographics_priors') }} as priors on choice.attribute = priors.attribute
),

heads as (
    {%- if demographics.builds('paper') %}
    select * from {{ demographics.paper_heads() }}
    {%- endif %}
    {{ 'union all by name' if demographics.builds('paper') and demographics.builds('joint') }}
    {%- if demographics.builds('joint') %}
    select
        *,
        'joint' as method
    from {{ demographics.joint_heads() }}
    where fold is null
    {%- endif %}
)

-- If no method beat the prior, the join finds no head, and the intercepts are the prior's.
select
    chosen.class_index,
    cast(lengths.pages_viewed as int) as pages_viewed,
    {%- for name in demographics.get_poolings() | map(attribute='name') | list + signal %}
    cast(coalesce(heads.{{ name }}_gain, 0) as double) as {{ name }}_gain,
    {%- endfor %}
    coalesce(heads.intercept, ln(chosen.published_prior)) as intercept,
    cast(coalesce(heads.least_probability, 0) as double) as least_probability
from chosen
cross join generate_series(1, {{ demographics.longest_history() }}) as lengths (pages_viewed)
left join heads
    on
        chosen.head_method = heads.method
        and chosen.class_index = heads.class_index
        and lengths.pages_viewed = heads.pages_viewed
{% endcall %}

{%- call demographics.announce() %}
select attribute || ': ' || if(
    method = 'prior',
    'no method beats the prior on held-out users, so the prior is published.',
    'publishing the method ' || method || '.'
) as message
from {{ ref('demographics_method_choice') }}
union all
select attribute || ': the class ' || class || ' has ' || all_labels || ' labels, too few to learn from. It stays near its prior.'
from {{ ref('demographics_priors') }}
inner join {{ ref('demographics_classes') }} using (attribute, class_index)
where all_labels < 10
{%- endcall %}
