{%- set paper = 'paper' if demographics.setting('method') == 'paper' else 'paper_page_smoothed' %}

-- Gains in log loss over the prior. Fold 0 is the test users, to whose labels neither method has fitted a weight.
with gains as (
    select
        attribute,
        user_index,
        max(ln(greatest(probability, 1e-9) / outcomes.prior)) filter (where method = 'joint') as joint,
        max(ln(greatest(probability, 1e-9) / outcomes.prior)) filter (where method = '{{ paper }}') as paper
    from ({{ demographics.outcomes() }}) as outcomes
    where fold = 0 and history = 'whole' and is_true
    group by attribute, user_index
),

-- The joint model goes on to learn from every label, so the paper's must lead by more than a standard error.
leaders as (
    select
        attributes.attribute,
        coalesce(avg(paper - joint) > stddev_samp(paper - joint) / sqrt(count(*)), count(joint) = 0) as paper_leads,
        {{ demographics.beats_prior('sum(paper)', 'sum(paper * paper)') }} as paper_beats_prior,
        avg(paper - joint) as paper_lead
    from (select distinct attribute from {{ ref('demographics_priors') }}) as attributes
    left join gains on attributes.attribute = gains.attribute
    group by attributes.attribute
),

-- The joint model is tested on all of its held-out folds, which hold more labels than the test users.
joint_beats_prior as (
    {%- if demographics.builds('joint') %}
    select distinct attribute
    from {{ demographics.joint_heads() }}
    inner join {{ ref('demographics_priors') }} using (class_index)
    where fold is null and {{ demographics.beats_prior('heldout_gain', 'heldout_squares') }}
    {%- else %}
    select attribute from leaders
    where false
    {%- endif %}
)

select
    attribute,
    case
        when paper_leads and paper_beats_prior then '{{ paper }}'
        when attribute in (select joint_beats_prior.attribute from joint_beats_prior) then 'joint'
        else 'prior'
    end as method,
    paper_lead
from leaders
