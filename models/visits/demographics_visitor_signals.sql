{{ config(enabled=demographics.uses_signals()) }}

with signal_views as (
    select
        user_key,
        {{ demographics.each_signal() }} as signal,
        views
    from {{ demographics.select_counted_views() }} as counted_views
)

select
    user_key,
    signal,
    cast(sum(views) as bigint) as views
from signal_views
group by user_key, signal
