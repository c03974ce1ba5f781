{{ config(materialized=demographics.view()) }}
{%- set poolings = demographics.get_poolings() %}
{%- set keys = 'inferred.user_id, inferred.attribute, inferred.class, least_probability, odds_factor' %}

-- BI tools may read this view with DuckDB 1.4, which cannot run an if() that a later release has stored.
-- The user smoothing of the method `paper` does not split into pages.
with inferred as (
    select
        people.user_id,
        classes.attribute,
        classes.class,
        head.* exclude (model_id),
        factors.odds_factor
    from {{ ref('demographics_people') }} as people
    inner join {{ demographics.select_model_part('head') }} as head
        on least(people.pages_viewed, {{ demographics.longest_history() }}) = head.pages_viewed
    inner join {{ demographics.select_classes() }} as classes using (class_index)
    inner join {{ ref('demographics_odds_factors') }} as factors using (class_index)
    where factors.method != 'paper' and {{ demographics.of_attribute(demographics.attributes(), 'declared') }} is null
),

weights as (
    {{ demographics.scoring_weights() }}
),

reads as (
    select
        visitors.user_id,
        clicks.page_key,
        clicks.views
    from {{ ref('demographics_visitors') }} as visitors
    inner join {{ ref('demographics_clicks') }} as clicks on visitors.user_key = clicks.user_key
),

clicks as (
    select
        clicks.user_id,
        weights.*
        {%- for pooling in poolings %},
        {%- set squares = 'sum(pow(' ~ pooling.strength ~ ', 2)) over history' %}
        {{ pooling.strength }} / {{ pooling.norm.format(pages='count(*) over history', squares=squares) }}
            as {{ pooling.name }}_strength
        {%- endfor %}
    from reads as clicks
    inner join weights on clicks.page_key = weights.page_key
    window history as (partition by clicks.user_id, weights.class_index)
),

{%- if demographics.uses_signals() %}

signal_views as (
    select
        visitors.user_id,
        sums.signal,
        sums.views
    from {{ ref('demographics_visitor_signals') }} as sums
    inner join {{ ref('demographics_visitors') }} as visitors on sums.user_key = visitors.user_key
),
{%- endif %}

parts as (
    select
        {{ keys }},
        'page' as part,
        clicks.page_key,
        cast(null as string) as signal,
        {%- for pooling in poolings %}
        {{ '+' if not loop.first }}
        coalesce({{ pooling.name }}_gain * {{ pooling.name }}_strength * {{ pooling.name }}, 0)
        {%- endfor %} as contribution
    from inferred
    inner join clicks on inferred.user_id = clicks.user_id and inferred.class_index = clicks.class_index
    union all
    select
        {{ keys }},
        kinds.part,
        null as page_key,
        null as signal,
        case when kinds.part = 'baseline' then intercept + ln(odds_factor) else 0 end as contribution
    from inferred
    cross join (values ('baseline'), ('caution')) as kinds (part)
    where kinds.part = 'baseline' or least_probability > 0
    {%- if demographics.uses_signals() %}
    union all
    select
        {{ keys }},
        'signal' as part,
        null as page_key,
        signal,
        signal_gain * share * weight as contribution
    from inferred
    inner join ({{ demographics.signal_shares('signal_views', 'user_id') }}) as shares using (user_id)
    inner join ({{ demographics.signal_weights() }}) as signal_weights using (signal, class_index)
    {%- endif %}
),

totals as (
    select
        *,
        sum(contribution) over (partition by user_id, attribute, class) - ln(odds_factor) as total
    from parts
),

gaps as (
    select
        *,
        total - max(total) over (partition by user_id, attribute) as gap
    from totals
),

-- Probabilities are mixed with a little of the prior. `caution` is the change that this makes in their logarithm.
cautions as (
    select
        *,
        coalesce(ln(
            (1 - sum(least_probability) filter (where part = 'baseline') over own) * exp(gap)
            + nullif(least_probability, 0) * sum(exp(gap)) filter (where part = 'baseline') over own
        ) - gap, 0) as caution
    from gaps
    window own as (partition by user_id, attribute)
)

select
    cautions.user_id,
    cautions.attribute,
    cautions.class,
    cautions.part,
    catalog.page_id,
    case when cautions.part = 'caution' then cautions.caution else cautions.contribution end as contribution,
    catalog.title,
    cautions.total + ln(cautions.odds_factor) + cautions.caution as score,
    {{ demographics.select_model_id() }} as model_id,
    cautions.signal
from cautions
left join {{ ref('demographics_catalog') }} as catalog on cautions.page_key = catalog.page_key
