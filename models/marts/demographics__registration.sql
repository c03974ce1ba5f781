with classes as (
    select
        model.*,
        sum(model.all_labels) over (partition by model.attribute) as label_count,
        1.96 * model.share_error as margin
    from {{ ref('demographics_model') }} as model
)

select
    attribute,
    class,
    if(label_count >= {{ demographics.setting('min_labelled') }}, round(published_prior, 3), null) as registered_share,
    round(share, 3) as unregistered_share,
    round(greatest(share - margin, 0), 3) as unregistered_share_lower,
    round(least(share + margin, 1), 3) as unregistered_share_upper,
    odds_factor,
    case
        when not {{ demographics.setting('registration_correction') | lower }} then 'switched off'
        when bias_probability is null then 'not compared'
        when bias_probability >= 0.5 then 'classes differ'
        else 'no clear difference'
    end as finding,
    other_reading,
    other_reading < 0.1 as reads_alike,
    model_id as build_id
from classes

{%- call demographics.announce() %}
select distinct attribute || ': the classes register at different rates, and the odds are corrected for that.'
from {{ ref('demographics_model') }}
where bias_probability >= 0.5
union
select
    'the unregistered read other pages than the registered, so the correction for who registers is more cautious. '
    || 'See demographics__registration.'
from {{ ref('demographics_model') }}
where other_reading >= 0.1
{%- endcall %}
