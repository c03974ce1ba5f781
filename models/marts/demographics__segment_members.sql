with candidates as (
    select * from {{ ref('demographics_segment_candidates') }}
),

segments as (
    select * from {{ ref('demographics_segment_curves') }}
    where is_chosen
)

select
    segments.segment,
    candidates.user_id,
    round(candidates.probability, 8) as probability,
    segments.iab_ids,
    {{ demographics.select_model_id() }} as model_id,
    '{{ invocation_id }}' as build_id
from candidates
inner join segments on candidates.segment_number = segments.segment_number
where candidates.is_eligible and candidates.band >= segments.lowest_band
