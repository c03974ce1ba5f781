{%- set page_views, max_pages = ref('demographics_page_views'), demographics.setting('max_daily_pages') %}

with totals as (
    select
        user_key,
        count(*) as row_count,
        cast(sum(if(is_in_window, views, null)) as bigint) as views,
        min(viewed_at) as first_viewed_at,
        max(viewed_at) as last_viewed_at,
        bool_or(is_shared_cookie) as is_shared_cookie,
        bool_or(has_no_visitor) as is_placeholder
    from {{ page_views }}
    group by user_key
),

-- The logins have every account, and every cookie that is stored beside one.
ids as (
    select
        cookie_key as user_key,
        anonymous_id as user_id
    from {{ demographics.get_ancestor('history') }}
    where account_key is null
    {%- for column, name in [('account_id', 'logins'), ('anonymous_id', 'logins'), ('user_id', 'aliases')] %}
    union all
    select
        {{ demographics.text_key(column) }} as user_key,
        {{ column }} as user_id
    from {{ demographics.get_ancestor(name) }}
    {%- endfor %}
),

user_ids as (
    select
        user_key,
        any_value(user_id) as user_id
    from ids
    group by user_key
),

-- Counting distinct pages is costly, so it is done only for the few users with enough rows.
crawler_candidates as (
    select user_key from totals
    where row_count > {{ max_pages }} and not is_placeholder
),

crawler_days as (
    select user_key
    from {{ page_views }}
    semi join crawler_candidates using (user_key)
    group by user_key, cast(viewed_at as date)
    having count(distinct page_key) > {{ max_pages }}
),

crawlers as (
    select distinct user_key as crawler_key from crawler_days
),

log_end as (
    select max(log_ends_at) as log_ends_at from {{ ref('demographics_history_days') }}
)

select
    user_key,
    user_id,
    views,
    first_viewed_at,
    last_viewed_at,
    is_shared_cookie,
    is_placeholder or crawler_key is not null as is_nobody,
    not is_placeholder and crawler_key is null and views is not null as is_viewer,
    log_ends_at
from totals
inner join user_ids using (user_key)
left join crawlers on user_key = crawler_key
cross join log_end
