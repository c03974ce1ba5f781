{{ config(post_hook='{{ demographics.announce_drift() }}') }}
{%- set attributes = demographics.attributes() %}
{%- set visitors, scores = ref('demographics_visitors'), demographics.get_ancestor('user_scores') %}

with model as (
    select * from {{ demographics.get_ancestor('model') }}
),

classes as (
    select * from {{ demographics.select_classes() }}
),

recent_views as (
    select * from {{ demographics.select_counted_views() }} as counted_views
    where viewed_at > (select max(model.trained_through) from model)
),

known as (
    select {{ demographics.text_key('page_id') }} as page_key from {{ demographics.select_model_part('pages') }}
),

unseen as (
    select
        count(*) as sample_size,
        sum(if(known.page_key is null, recent_views.views, 0)) / sum(recent_views.views) as value
    from recent_views
    left join known on recent_views.page_key = known.page_key
),

newcomers as (
    select user_key from {{ visitors }}
    where first_viewed_at > (select max(model.trained_through) from model)
),

{%- for name, visitors_join in {'earlier': 'anti join newcomers', 'recent': 'semi join recent_views'}.items() %}

{{ name }}_shares as (
    select
        count(*) as sample_size
        {%- for index in attributes | sum('indexes', []) %},
        avg(p_{{ index }}) as {{ name }}_{{ index }}
        {%- endfor %}
    from {{ scores }}
    {{ visitors_join }} using (user_key)
),
{%- endfor %}

labels as (
    select * from {{ demographics.get_ancestor('current_labels') }}
),

-- Registered users may fill at most four fifths of the corpus. With more of them, a retrain could not use them all
-- either.
corpus as (
    select max(registered_user_count) < 0.8 * {{ demographics.setting('corpus_users') }} as had_room
    from model
),

labelled as (
    select
        user_key,
        bool_and(is_new and had_room) as is_new
    from labels
    cross join corpus
    group by user_key
),

-- A retrain learns from labelled users' views. These are the ones that the stored model did not have.
untrained_views as (
    select recent_views.views from recent_views
    inner join labelled on recent_views.user_key = labelled.user_key and not labelled.is_new
    union all
    select viewers.views from {{ visitors }} as viewers
    inner join labelled on viewers.user_key = labelled.user_key and labelled.is_new
),

untrained as (
    select
        count(*) as sample_size,
        sum(views) as views
    from untrained_views
),

labelled_views as (
    select sum(views) as views from {{ visitors }}
    semi join labelled using (user_key)
),

new_labels as (
    select * from {{ ref('demographics_new_label_skill') }}
),

measures as (
    select
        'unseen_page_share' as measure,
        sample_size,
        0 as at_training,
        value,
        false as is_past_limit
    from unseen
    union all by name
    select
        'unseen_labelled_share' as measure,
        untrained.sample_size,
        0 as at_training,
        coalesce(untrained.views, 0) / labelled_views.views as value,
        value > {{ demographics.setting('max_unseen_share') }} as is_past_limit
    from untrained
    cross join labelled_views
    union all by name
    select
        'predicted_share' as measure,
        classes.attribute,
        classes.class,
        recent_shares.sample_size,
        {{ demographics.of_class(attributes, 'earlier') }} as at_training,
        {{ demographics.of_class(attributes, 'recent') }} as value,
        abs(value - at_training) > {{ demographics.setting('max_share_shift') }} as is_past_limit
    from classes
    cross join earlier_shares
    cross join recent_shares
    union all by name
    select
        'new_label_skill' as measure,
        attribute,
        sample_size,
        if(sample_size >= {{ demographics.setting('min_labelled') }}, promised_skill, null) as at_training,
        if(sample_size >= {{ demographics.setting('min_labelled') }}, skill, null) as value,
        promised_skill - skill > greatest({{ demographics.setting('max_skill_loss') }}, 2.5 * skill_error)
            as is_past_limit
    from new_labels
)

select
    measure,
    attribute,
    class,
    round(cast(at_training as double), 6) as at_training,
    round(value, 6) as value,
    sample_size,
    coalesce(is_past_limit and sample_size >= 200, false) as needs_retraining,
    (select max(model.model_id) from model) as model_id,
    '{{ invocation_id }}' as build_id
from measures
