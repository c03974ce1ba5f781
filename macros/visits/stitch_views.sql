{# A query for the views in `events`, each with the `user_key` of the user that its account or cookie belongs to. #}
{% macro stitch_views(events) %}
    with {% for kind in ['account', 'cookie'] -%}
    {{ kind }}s as (
        select
            {{ demographics.text_key('id') }} as id_key,
            {{ demographics.compute_nullable_key('user_id') }} as user_key,
            is_shared
        from {{ ref('demographics_aliases') }}
        where kind = '{{ kind }}'
    ),
    {% endfor %}

    stitched as (
        select
            events.*,
            if(accounts.id_key is null, events.account_key, accounts.user_key) as account_user_key,
            coalesce(cookies.user_key, events.cookie_key) as cookie_user_key,
            cookies.is_shared
        from {{ events }} as events
        left join accounts on events.account_key = accounts.id_key
        left join cookies on events.cookie_key = cookies.id_key
        where events.page_key is not null
    )

    select
        coalesce(account_user_key, cookie_user_key, account_key) as user_key,
        page_key,
        viewed_at,
        {{ demographics.site_day('viewed_at') }} as day,
        views,
        signals,
        dimensions,
        account_user_key is null and account_key is not null as is_under_cookie,
        account_user_key is null and coalesce(is_shared, false) as is_shared_cookie,
        account_user_key is null and cookie_key is null as has_no_visitor,
        {{ demographics.in_window('viewed_at') }} as is_in_window
    from stitched
{% endmacro %}


{# A subquery for the views that count: those in the window, by users who are not excluded. #}
{% macro select_counted_views() -%}
    (
        select * from {{ demographics.get_ancestor('page_views') }} as page_views
        anti join (select user_key from {{ ref('demographics_visitors') }} where is_nobody) as excluded_users using (user_key)
        where is_in_window
    )
{%- endmacro %}
