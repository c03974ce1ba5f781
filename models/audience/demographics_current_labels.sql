{{ config(materialized=demographics.view()) }}
{%- do demographics.after_handoff('model') %}

select
    {{ demographics.text_key('user_id') }} as user_key,
    declared.attribute,
    classes.class_index,
    trained_labels.user_index is null as is_new
from {{ ref('demographics_declared') }} as declared
inner join {{ ref('demographics_model') }} as classes using (attribute, class)
left join {{ demographics.select_model_part('labels') }} as trained_labels
    on md5(declared.user_id) = trained_labels.user_checksum and declared.attribute = trained_labels.attribute
where kind = 'label'
