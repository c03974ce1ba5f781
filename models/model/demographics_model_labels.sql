{% call demographics.store_model_part() %}
select
    md5(users.user_id) as user_checksum,
    labels.user_index,
    labels.split,
    labels.attribute,
    labels.class_index
from {{ ref('demographics_corpus_labels') }} as labels
inner join {{ ref('demographics_corpus_users') }} as users on labels.user_index = users.user_index
{% endcall %}
