{% call demographics.store_model_part() %}
select
    method,
    user_index,
    {{ demographics.class_columns(demographics.attributes(), 'p') | join(', ') }}
from {{ ref('demographics_history_scores') }}
where is_registered and history = 'whole'
{% endcall %}
