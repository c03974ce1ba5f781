select
    segment,
    iab_ids,
    target_precision,
    cast(lowest_band as double) / 100 as threshold,
    precision,
    visitors,
    views,
    minors,
    if(knows_minors, round(expected_minors / nullif(visitors, 0), 3), null) as minor_share,
    '{{ invocation_id }}' as build_id,
    inferred_visitors,
    reading
from {{ ref('demographics_segment_curves') }}
where is_chosen
