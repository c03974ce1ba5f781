-- depends_on: {{ ref('demographics_model') }}
select
    *,
    model_id as build_id
from {{ demographics.get_ancestor('model_log') }}
