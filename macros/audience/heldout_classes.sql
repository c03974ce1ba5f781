{#
    A query with a row per held-out user and class: the published method's probability, and whether it is their class.
    It sets labels beside scores, so no table or view holds it.
#}
{% macro heldout_classes() %}
    {%- set attributes = demographics.attributes() %}

    with factors as (
        select * from {{ ref('demographics_odds_factors') }}
    ),

    labels as (
        select
            labels.user_index,
            labels.attribute,
            labels.class_index as true_index,
            factors.method
        from {{ demographics.select_model_part('labels') }} as labels
        inner join factors on labels.class_index = factors.class_index
        where {{ demographics.is_measured('factors.method', 'labels.split') }}
    ),

    outcomes as (
        select
            user_index,
            attribute,
            class_index,
            class_index = labels.true_index as is_true,
            factors.odds_factor,
            {{ demographics.of_class(attributes, 'p') }} * factors.odds_factor as odds
        from labels
        inner join {{ demographics.select_model_part('scores') }} as scores using (user_index, method)
        inner join {{ demographics.select_classes() }} using (attribute)
        inner join factors using (class_index)
    )

    -- Held-out users are weighted to stand in for the unregistered, whose probabilities are corrected in the same way.
    select
        user_index,
        attribute,
        class_index,
        is_true,
        odds = max(odds) over person as is_top,
        odds / sum(odds) over person as probability,
        max(if(is_true, odds_factor, 0)) over person as weight
    from outcomes
    window person as (partition by user_index, attribute)
{% endmacro %}
