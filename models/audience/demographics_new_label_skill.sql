{{ config(materialized=demographics.view()) }}
{%- set attributes = demographics.attributes() %}

with new_labels as (
    select * from {{ ref('demographics_current_labels') }}
    where is_new
),

probabilities as (
    select
        user_key,
        attribute,
        class_index,
        published_prior,
        cast({{ demographics.of_class(attributes, 'p') }} as double) as probability
    from {{ ref('demographics_user_scores') }}
    semi join new_labels using (user_key)
    cross join {{ demographics.get_ancestor('model') }}
),

-- The gain in log loss over the prior: for the user's real class, and on average under their own probabilities.
gains as (
    select
        labels.attribute,
        sum(if(priors.class_index = labels.class_index, -ln(published_prior), 0)) as prior_loss,
        sum(if(priors.class_index = labels.class_index, ln(probability / published_prior), 0)) as gain,
        sum(probability * ln(probability / published_prior)) as promised
    from new_labels as labels
    inner join probabilities as priors using (user_key, attribute)
    group by labels.attribute, user_key
),

-- Pages newer than the model were learnt from these very labels. That part of the gain is subtracted, or it would
-- flatter the skill.
optimism as (
    select
        attribute,
        {%- if target.type == 'duckdb' %}
        coalesce(max(learnt.optimism), 0) as optimism
    from {{ demographics.select_classes() }}
    left join {{ demographics.get_ancestor('learnt_weights') }} as learnt using (class_index)
        {%- else %}
        0 as optimism
    from {{ demographics.select_classes() }}
        {%- endif %}
    group by attribute
)

select
    attribute,
    count(gain) as sample_size,
    sum(promised) / sum(prior_loss) as promised_skill,
    (sum(gain) - max(optimism.optimism)) / sum(prior_loss) as skill,
    stddev_samp(gain - promised) * sqrt(count(gain)) / sum(prior_loss) as skill_error
from optimism
left join gains using (attribute)
group by attribute
