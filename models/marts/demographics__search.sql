select
    attribute,
    parameter,
    value,
    macro_f1,
    is_best,
    vars,
    '{{ invocation_id }}' as build_id
from {{ ref('demographics_experiment_search') }}
