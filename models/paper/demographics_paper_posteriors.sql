{%- set attributes = demographics.attributes() %}

with clicks as (
    select * from {{ ref('demographics_corpus_clicks') }}
    semi join {{ ref('demographics_paper_users') }} using (user_index)
),

weights as (
    select * from {{ ref('demographics_paper_weights') }}
    where method = 'paper_page_smoothed'
),

log_prior as (
    select
        lengths.pages_viewed,
        priors.class_index,
        if(priors.is_seen, {{ 'ln(priors.prior)' if demographics.setting('prior_correction') else '0' }}, -1e9)
            as intercept,
        1 as plain_gain,
        0 as least_probability
    from {{ ref('demographics_priors') }} as priors
    cross join generate_series(1, {{ demographics.longest_history() }}) as lengths (pages_viewed)
),

posteriors as (
    {{ demographics.score(attributes, 'clicks', 'weights', 'log_prior', poolings=demographics.get_poolings()[:1]) }}
)

select
    posteriors.user_index,
    classes.attribute,
    classes.class_index,
    {{ demographics.of_class(attributes, 'p') }} as probability
from posteriors
cross join {{ ref('demographics_classes') }} as classes
