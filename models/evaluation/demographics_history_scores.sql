{%- set attributes = demographics.attributes() %}
{%- set columns = demographics.class_columns(attributes, 'p') %}

with histories as (
    select * from {{ ref('demographics_histories') }}
),

shuffled_clicks as (
    select
        *,
        row_number() over (partition by user_index order by hash(user_index, page_index), page_index) as place
    from {{ ref('demographics_corpus_clicks') }}
    semi join histories using (user_index)
),

-- A shortened history keeps a random sample of its pages, and scales their repeat views down in proportion.
clicks as materialized (
    select
        histories.history_index,
        histories.fold,
        shuffled_clicks.page_index,
        greatest(round(shuffled_clicks.views * histories.pages_viewed / histories.all_pages), 1) as views
    from histories
    inner join shuffled_clicks using (user_index)
    where shuffled_clicks.place <= histories.pages_viewed
),

{%- if demographics.builds('paper') %}
{%- for method in demographics.methods() if method.startswith('paper_') %}

{{ method }} as (
    with weights as (
        select * from {{ demographics.paper_weights() }}
        where method = '{{ method }}'
    ),

    head as (
        select * from {{ demographics.paper_heads() }}
        where method = '{{ method }}'
    )

    select * from ({{ demographics.score(
        attributes, 'clicks', 'weights', 'head', user='history_index', poolings=demographics.get_poolings()[:1]
    ) }})
),
{%- endfor %}

-- Shortened histories, and users with too few pages for the SVD, have no neighbours and keep their unsmoothed score.
smoothed as (
    select user_index, {{ demographics.as_columns(attributes, 'calibrated', 'p') }}
    from {{ ref('demographics_paper_smoothed_users') }}
    group by user_index
),

paper as (
    select
        history_index
        {%- for column in columns %},
        coalesce(smoothed.{{ column }}, paper_page_smoothed.{{ column }}) as {{ column }}
        {%- endfor %}
    from paper_page_smoothed
    inner join histories using (history_index)
    left join smoothed
        on histories.user_index = smoothed.user_index and histories.pages_viewed = histories.all_pages
),
{%- endif %}

{%- if demographics.builds('joint') %}

joint as (
    with weights as (
        select
            *,
            feature_index as page_index
        from {{ demographics.joint_weights() }}
        where fold is not null and kind = 'page'
    ),

    {%- if demographics.uses_signals() %}

    signal_weights as (
        select
            fold,
            feature_index as signal,
            class_index,
            plain as weight
        from {{ demographics.joint_weights() }}
        where fold is not null and kind = 'signal'
    ),
    {%- endif %}

    head as (
        select * from {{ demographics.joint_heads() }}
        where fold is not null
    )

    select * from ({{ demographics.score(
        attributes, 'clicks', 'weights', 'head', user='history_index', by='fold',
        signals=(demographics.history_signals('histories'), 'select * from signal_weights') if demographics.uses_signals() else none
    ) }})
),
{%- endif %}

{%- for method in demographics.methods() if method.startswith('baseline_') %}

{{ method }} as (
    select histories.history_index, {{ demographics.as_columns(attributes, 'probability', 'p') }}
    from {{ ref('demographics_experiment_baselines') }}
    inner join histories using (user_index)
    where method = '{{ method }}' and histories.history = 'whole'
    group by histories.history_index
),
{%- endfor %}

prior as (
    select * from (
        select fold, {{ demographics.as_columns(attributes, 'cast(priors.prior as float)', 'p') }}
        from ({{ demographics.fold_priors('histories') }}) as priors
        group by fold
    )
    inner join histories using (fold)
),

-- A class that occurs only among held-out users gets no probability. Otherwise their labels would leak into the
-- scores.
seen as (
    select {{ demographics.as_columns(attributes, 'cast(is_seen as int)', 'seen') }}
    from {{ ref('demographics_priors') }}
),

odds as (
    {%- for method in demographics.methods() %}
    select
        '{{ method }}' as method,
        history_index
        {%- for index in attributes | sum('indexes', []) %},
        p_{{ index }}{{ ' * seen_' ~ index if method not in ('joint', 'prior') }} as odds_{{ index }}
        {%- endfor %}
    from {{ method }}
    cross join seen
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select
    totals.method,
    histories.history,
    histories.user_index,
    histories.fold,
    histories.is_registered,
    histories.pages_viewed,
    {{ columns | join(', ') }}
from ({{ demographics.normalised(attributes, 'odds') }}) as totals
inner join histories using (history_index)
