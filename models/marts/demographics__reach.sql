select
    segment,
    cast(lowest_band as double) / 100 as threshold,
    visitors,
    views,
    visitors as eligible_visitors,
    views as eligible_views,
    precision,
    round(precision / base_rate, 3) as lift,
    heldout_users,
    if(heldout_users >= {{ demographics.setting('min_labelled') }}, round(heldout_precision, 6), null)
        as heldout_precision,
    '{{ invocation_id }}' as build_id,
    inferred_visitors
from {{ ref('demographics_segment_curves') }}
