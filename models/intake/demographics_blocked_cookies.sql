{{ config(post_hook='{{ demographics.judge_ids() }}') }}
{%- set history, earlier = demographics.stored('history'), demographics.stored('blocked_cookies') %}
{%- set has_list = demographics.setting('opt_outs') is not none %}
{%- set most_cookies = demographics.setting('max_cookies') %}

with opt_outs as (
    select
        *,
        cast({{ demographics.stable_hash('loose_id') }} % 65536 as int) as account_group
    from ({{ demographics.opt_out_spellings() }}) as ids
),

logins as (
    {%- for input in [demographics.read_input('page_views'), demographics.read_input('profiles')] %}
    select
        {{ demographics.id_column(input, 'user_id') }} as account_id,
        {{ demographics.person_column(input, 'anonymous_id') }} as anonymous_id
    from {{ input.relation }} as given
    {{ 'union all' if not loop.last }}
    {%- endfor %}
    {%- if history %}
    union all
    select
        coalesce(account_id, placeholder) as account_id,
        anonymous_id
    from {{ history }}
    {%- endif %}
),

loose_logins as (
    select
        anonymous_id,
        {{ demographics.loose_id('account_id') }} as loose_account,
        {{ demographics.loose_id('anonymous_id') }} as loose_cookie
    from logins
    where {{ has_list }}
),

matches as (
    select distinct
        coalesce(accounts.user_id, cookies.user_id) as listed_id,
        cookies.user_id as listed_cookie,
        accounts.loose_id,
        accounts.account_group,
        if(accounts.user_id is null, null, {{ demographics.cookie_digests('anonymous_id')[0] }}) as digest
    from loose_logins
    left join opt_outs as accounts on loose_logins.loose_account = accounts.loose_id
    left join opt_outs as cookies on loose_logins.loose_cookie = cookies.loose_id
    where accounts.user_id is not null or cookies.user_id is not null
),

unmatched as (
    select user_id from opt_outs
    except
    select listed_id as user_id from matches
    except
    select listed_cookie as user_id from matches
),

crowded as (
    select min(listed_id) as listed_id from matches
    group by loose_id
    having
        count(distinct digest)
        > {{ most_cookies }} * if(loose_id = '0' or {{ demographics.is_placeholder('min(listed_id)') }}, 0.1, 20)
),

blocked as (
    select distinct
        digest,
        account_group
    from matches
    where digest is not null
    {%- if earlier %}
    union
    -- A cookie stays blocked until a list is given that no longer holds its account.
    select
        digest,
        account_group
    from {{ earlier }}
    where
        digest is not null
        and (not {{ has_list }} or account_group is null or account_group in (select account_group from opt_outs))
    {%- endif %}
)

select
    digest,
    account_group,
    null as unmatched_ids,
    null as crowded_id
from blocked
union all
select
    null as digest,
    null as account_group,
    count(*) as unmatched_ids,
    (select min(crowded.listed_id) from crowded) as crowded_id
from unmatched
