with candidates as (
    select * from {{ ref('demographics_segment_candidates') }}
),

errors as (
    select * from {{ ref('demographics_segment_errors') }}
),

population as (
    select
        segment_number,
        band,
        is_eligible,
        count(*) as visitors,
        sum(views) as views,
        sum(minor_probability) as minors,
        avg(probability) as probability
    from candidates
    group by segment_number, band, is_eligible
),

-- The calibration error on held-out users, per tenth of probability. Adding 20 shrinks it towards 0 where they are
-- few.
corrections as (
    select
        segment_number,
        floor(band / 10) as tenth,
        sum(hits - expected_hits) / (sum(weight) + 20) as correction
    from errors
    group by segment_number, floor(band / 10)
),

corrected as (
    select
        population.*,
        if(population.band < 100, population.visitors, 0) as inferred,
        greatest(0, least(1, population.probability + coalesce(corrections.correction, 0))) as hit_rate
    from population
    left join corrections
        on population.segment_number = corrections.segment_number and floor(population.band / 10) = corrections.tenth
    where population.is_eligible
),

thresholds as (
    select
        segments.segment_number,
        tens.digit * 10 + ones.digit as lowest_band
    from (select distinct segment_number from {{ demographics.get_ancestor('segment_rules') }}) as segments
    cross join (values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10)) as tens (digit)
    cross join (values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) as ones (digit)
    where tens.digit * 10 + ones.digit <= 100
),

heldout as (
    select
        thresholds.segment_number,
        thresholds.lowest_band,
        cast(coalesce(sum(errors.users), 0) as bigint) as heldout_users,
        sum(errors.hits) / sum(errors.weight) as heldout_precision
    from thresholds
    left join errors on thresholds.segment_number = errors.segment_number and thresholds.lowest_band <= errors.band
    group by thresholds.segment_number, thresholds.lowest_band
),

-- A band is a probability in percent, so band 100 holds the declared members. They count in reach, but not in
-- precision.
curves as (
    select
        heldout.segment_number,
        heldout.lowest_band,
        heldout.heldout_users,
        heldout.heldout_precision,
        coalesce(sum(minors), 0) as expected_minors,
        cast(coalesce(sum(visitors), 0) as bigint) as visitors,
        cast(coalesce(sum(inferred), 0) as bigint) as inferred_visitors,
        cast(coalesce(sum(views), 0) as bigint) as views,
        round(coalesce(sum(inferred * hit_rate) / nullif(sum(inferred), 0), 1), 6) as precision
    from heldout
    left join corrected on heldout.segment_number = corrected.segment_number and heldout.lowest_band <= corrected.band
    group by heldout.segment_number, heldout.lowest_band, heldout.heldout_users, heldout.heldout_precision
),

base_rates as (
    select
        segment_number,
        sum(visitors * probability) / sum(visitors) as base_rate
    from population
    where band < 100
    group by segment_number
),

segments as (
    select distinct
        segment_number,
        segment,
        target_precision,
        reading,
        iab_ids,
        minors,
        is_learnt or not admits_inferred as knows_minors
    from {{ demographics.get_ancestor('segment_rules') }}
)

select
    *,
    lowest_band = min(if(precision >= target_precision, lowest_band, null)) over (partition by segment_number)
        as is_chosen
from curves
inner join segments using (segment_number)
left join base_rates using (segment_number)

{%- call demographics.announce() %}
select distinct minors from {{ demographics.get_ancestor('segment_rules') }}
where not admits_inferred
{%- endcall %}
