{{ config(post_hook='{{ demographics.validate_batch() }}') }}
{%- do demographics.check_own_history() %}
{%- set log = demographics.read_input('page_views') %}
{%- do demographics.check_dimension_columns(log, demographics.read_input('pages')) %}
{%- set blocked_digests, has_opt_outs = demographics.blocked_digests(), demographics.has_opt_outs() %}
{%- set excluded_page_ids = demographics.excluded_page_ids() %}
-- depends_on: {{ ref('demographics_blocked_cookies') }}, {{ ref('demographics_profile_errors') }}

with written as (
    select
        {{ demographics.person_column(log, 'user_id') }} as account_id,
        {{ demographics.id_column(log, 'user_id') }} as written_account,
        {{ demographics.person_column(log, 'anonymous_id') }} as anonymous_id,
        {{ demographics.id_column(log, demographics.page_key(log).column) }} as address,
        {{ demographics.time_column(log, 'viewed_at') }} as written_time,
        {{ demographics.id_column(log, 'views') }} as written_views,
        {{ demographics.id_column(log, 'view_id') }} as view_id,
        {%- for column in ['url', 'user_agent', 'event_name', 'title', 'consent'] %}
        {{ demographics.text_column(log, column) }} as {{ column }},
        {%- endfor %}
        {{ demographics.read_signals(log) }} as signals,
        {{ demographics.read_dimensions(log, demographics.logged_dimensions(log)) }} as dimensions
    from {{ log.relation }} as given
),

timed_rows as (
    {{ demographics.with_time('written', 'written_time', log, 'viewed_at') }}
),

{%- if has_opt_outs %}

opt_outs as (
    {{ demographics.opt_out_ids() }}
),

blocked as (
    {{ blocked_digests }}
),
{%- endif %}

log_rows as (
    select
        timed_rows.*,
        {{ 'coalesce(blocked_1.digest, blocked_2.digest) is not null' if has_opt_outs else 'false' }} as is_blocked,
        {{ 'coalesce(accounts.loose_id, cookies.loose_id) is not null' if has_opt_outs else 'false' }} as is_listed
    from timed_rows
    {%- if has_opt_outs %}
    {%- for digest in demographics.cookie_digests('anonymous_id') %}
    left join blocked as blocked_{{ loop.index }} on {{ digest }} = blocked_{{ loop.index }}.digest
    {%- endfor %}
    left join opt_outs as accounts on {{ demographics.loose_id('account_id') }} = accounts.loose_id
    left join opt_outs as cookies on {{ demographics.loose_id('anonymous_id') }} = cookies.loose_id
    {%- endif %}
),

new_rows as (
    select
        *,
        if(written_views is null, 1, {{ demographics.read_count('written_views', log, 'views') }}) as views,
        case
            when is_listed or (is_blocked and account_id is null) then 'opted out'
            {%- if 'consent' in log.columns %}
            when {{ demographics.is_one_of('lower(consent)', demographics.consent_words().no) }} or consent is null
                then 'no consent'
            when not {{ demographics.is_one_of('lower(consent)', demographics.consent_words().yes) }}
                then 'unreadable consent'
            {%- endif %}
            when {{ demographics.is_past_retention('viewed_at') }} then 'past the retention'
            when account_id is null and anonymous_id is null then 'blank user'
            when greatest(length(account_id), length(anonymous_id)) > {{ demographics.input_limit('id_length') }}
                then 'user id too long'
            when {{ demographics.is_destroyed_id('account_id') }} or {{ demographics.is_destroyed_id('anonymous_id') }}
                then 'user id destroyed by a spreadsheet'
        end as refused
    from log_rows
),

{{ demographics.identify_pages('new_rows', demographics.page_key(log).is_url) }},

crawlers as (
    {{ demographics.crawler_agents(log) }}
),

judged as (
    select /*+ broadcast(crawlers) */
        identified.*,
        case
            when refused is not null then refused
            when crawlers.user_agent is not null then 'crawler user agent'
            when event_name not in ('page_view', 'page') then 'not a page view'
            when address is null then 'blank page'
            when viewed_at is null and written_time is not null then 'unreadable time'
            when views <= 0 then 'views of 0 or less'
            when views is null or views <> round(views) then 'unreadable views'
            when views > {{ demographics.input_limit('views') }} then 'too many views'
            when length(identified.page_id) > {{ demographics.input_limit('page_id_length') }} then 'page id too long'
            {%- if demographics.has_exclusions() %}
            when {{ demographics.is_excluded_url('url') }} then 'excluded page'
            when {{ demographics.is_excluded_url('identified.page_id') }} then 'excluded page'
            when excluded.page_id is not null then 'excluded page'
            {%- endif %}
        end as dropped
    from identified
    left join crawlers on identified.user_agent = crawlers.user_agent
    {%- if demographics.has_exclusions() %}
    -- With `=`, Spark looks for partitions to skip by expanding every rule behind `page_id`, which takes minutes.
    left join ({{ excluded_page_ids }}) as excluded on identified.page_id is not distinct from excluded.page_id
    {%- endif %}
)

select
    if(refused is null, account_id, null) as account_id,
    if(refused is null and not is_blocked, anonymous_id, null) as anonymous_id,
    if(refused is null and account_id is null, written_account, null) as placeholder,
    viewed_at,
    if(dropped is null, page_id, null) as page_id,
    cast(if(dropped is null, views, null) as int) as views,
    if(dropped is null, {{ demographics.fingerprint('view_id') }}, null) as view_key,
    if(dropped is null, {{ demographics.safe_title('title') }}, null) as title,
    if(dropped is null, signals, null) as signals,
    if(dropped is null, dimensions, null) as dimensions,
    {{ demographics.uses_demo() }} as is_demo,
    {{ demographics.started_at() }} as delivered_at,
    dropped,
    {{ demographics.doubtful_id(log) }} as doubtful_id
from judged
