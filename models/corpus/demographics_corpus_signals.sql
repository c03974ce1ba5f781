{%- set corpus_users = ref('demographics_corpus_users') %}

with views as (
    {%- if demographics.uses_signals() %}
    select
        corpus_users.user_index,
        sums.signal,
        sums.views
    from {{ ref('demographics_visitor_signals') }} as sums
    inner join {{ corpus_users }} as corpus_users on sums.user_key = {{ demographics.text_key('corpus_users.user_id') }}
    where {{ demographics.is_one_of(demographics.signal_name(), demographics.setting('signals')) }}
    {%- else %}
    select
        user_index,
        '' as signal,
        1 as views
    from {{ corpus_users }}
    where false
    {%- endif %}
),

sizes as (
    select
        signal,
        count(*) as users,
        row_number() over (partition by {{ demographics.signal_name() }} order by count(*) desc, signal asc) as place
    from views
    group by signal
),

named as (
    select
        signal,
        if(users >= 20 and place <= 200, signal, {{ demographics.signal_name() }} || ':') as pooled
    from sizes
),

pooled_views as (
    select
        views.user_index,
        named.pooled as signal,
        sum(views.views) as views
    from views
    inner join named on views.signal = named.signal
    group by views.user_index, named.pooled
)

select
    *,
    cast(dense_rank() over (order by signal) - 1 as int) as signal_index
from ({{ demographics.signal_shares('pooled_views', 'user_index') }}) as shares
