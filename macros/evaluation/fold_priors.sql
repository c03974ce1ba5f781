{# A query with a row per class and `fold` of `histories`: the class's smoothed share of the labels outside that fold. #}
{% macro fold_priors(histories) %}
    with counts as (
        select
            folds.fold,
            classes.attribute,
            classes.class_index,
            count(labels.user_index) as label_count
        from (select distinct fold from {{ histories }}) as folds
        cross join {{ ref('demographics_classes') }} as classes
        left join {{ ref('demographics_corpus_labels') }} as labels
            on classes.class_index = labels.class_index and folds.fold != labels.outer_fold
        group by folds.fold, classes.attribute, classes.class_index
    ),

    smoothed as (
        select
            *,
            if({{ demographics.is_seen_class('label_count', 'fold, attribute') }}, label_count + 0.5, 0) as weight
        from counts
    )

    select
        fold,
        attribute,
        class_index,
        cast(weight / sum(weight) over (partition by fold, attribute) as double) as prior
    from smoothed
{% endmacro %}
