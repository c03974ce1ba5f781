{% call demographics.store_model_part() %}
select
    classes.attribute,
    classes.class,
    classes.min_age,
    classes.max_age,
    registration.*,
    priors.published_prior,
    priors.all_labels,
    run.trained_through,
    (select count_if(users.is_registered) from {{ demographics.get_ancestor('corpus_users') }} as users)
        as registered_user_count
from {{ ref('demographics_classes') }} as classes
inner join {{ ref('demographics_registration') }} as registration on classes.class_index = registration.class_index
inner join {{ ref('demographics_priors') }} as priors on classes.class_index = priors.class_index
cross join {{ ref('demographics_training_run') }} as run
{% endcall %}
