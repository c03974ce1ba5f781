-- depends_on: {{ ref('demographics_model') }}
select
    * exclude (model_id),
    model_id as build_id
from {{ demographics.select_model_part('metrics') }} as part
