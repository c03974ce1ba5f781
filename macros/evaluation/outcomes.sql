{# A query with a row per method, measured history and class. It sets labels beside scores, so no table or view holds it. #}
{% macro outcomes() %}
    {%- set attributes = demographics.attributes() %}

    with scores as (
        select
            *
            {%- for attribute in attributes %},
            {{ demographics.top_class(attribute) }} as top_{{ attribute.number }}
            {%- endfor %}
        from {{ ref('demographics_history_scores') }}
        where is_registered
    ),

    priors as (
        {{ demographics.fold_priors('scores') }}
    ),

    -- A user whose class nobody outside their fold has is left out, since no method could have named it.
    labels as (
        select
            labels.user_index,
            labels.split,
            labels.attribute,
            labels.class_index as true_index
        from {{ ref('demographics_corpus_labels') }} as labels
        inner join priors on labels.outer_fold = priors.fold and labels.class_index = priors.class_index
        where priors.prior > 0
    )

    select
        scores.method,
        scores.history,
        scores.fold,
        scores.user_index,
        scores.pages_viewed,
        labels.attribute,
        priors.class_index,
        priors.prior,
        cast({{ demographics.of_class(attributes, 'p') }} as double) as probability,
        priors.class_index = labels.true_index as is_true,
        {{ demographics.of_attribute(attributes, 'top') }} as predicted_index
    from scores
    inner join labels on scores.user_index = labels.user_index
    inner join priors on labels.attribute = priors.attribute and scores.fold = priors.fold
    where {{ demographics.is_measured('scores.method', 'labels.split') }}
{% endmacro %}


{# The outcomes, once for each slice of the metrics that they belong to. #}
{% macro sliced_outcomes() %}
    select
        *,
        class_index = predicted_index as is_predicted,
        unnest(if(history != 'whole', ['shortened: ' || history], ['all', case
            when pages_viewed < 2 then '1'
            when pages_viewed < 5 then '2-4'
            when pages_viewed < 10 then '5-9'
            when pages_viewed < 30 then '10-29'
            else '30+'
        end])) as slice
    from ({{ demographics.outcomes() }}) as outcomes
{% endmacro %}
