{# A hash of the columns in which two identical views agree. It is never stored beyond one run. #}
{% macro compute_event_key() -%}
    hash(
        {{ demographics.text_key('account_id') }}, {{ demographics.text_key('anonymous_id') }}, viewed_at,
        {{ demographics.text_key('page_id') }}, views, view_key
    )
{%- endmacro %}


{# `day`, or one constant date for all rows without a time, so that they join as one day. #}
{% macro coalesce_day(day='null') -%}
    coalesce({{ day }}, date '0001-01-01')
{%- endmacro %}


{# True for a view, and for a dropped row that links a cookie to an account. #}
{% macro is_worth_storing() -%}
    (dropped is null or (account_id is not null and anonymous_id is not null and dropped <> 'crawler user agent'))
{%- endmacro %}


{# The columns that are null in a row that is not a view. #}
{% macro get_view_columns() %}
    {{ return(['page_id', 'views', 'view_key', 'title', 'signals', 'dimensions']) }}
{% endmacro %}


{#
    A query for the rows of `events` whose view id occurs more than once. Of the rows with one view id and time, all but
    one are `is_duplicate`. An id with over two pairs of time and visitor is a counter, so visitor and page must match too.
#}
{% macro select_repeated_views(events) %}
    with candidates as (
        select * from {{ events }} as events
        where view_key in (select view_key from {{ events }} as events group by view_key having count(*) > 1)
    ),

    counters as (
        select view_key as counter_key
        from (select distinct view_key, viewed_at, coalesce(anonymous_id, account_id) from candidates) as pairs
        group by view_key
        having count(*) > 2
    )

    select
        candidates.*,
        row_number() over (
            partition by
                view_key, viewed_at,
                if(counter_key is null, null, coalesce(anonymous_id, account_id)), if(counter_key is null, null, page_id)
            order by
                account_id asc nulls last, anonymous_id asc nulls last, page_id asc, views asc,
                title asc nulls last, signals asc nulls last, dimensions asc nulls last
        ) > 1 as is_duplicate
    from candidates
    left join counters on candidates.view_key = counters.counter_key
{% endmacro %}


{# The start of this run, in UTC. #}
{% macro started_at() -%}
    cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as timestamp)
{%- endmacro %}
