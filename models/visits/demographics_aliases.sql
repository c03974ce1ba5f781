{{ config(post_hook='{{ demographics.announce_placeholders() }}') }}
{%- set most_cookies = demographics.setting('max_cookies') %}
{%- set person = demographics.person_id('id') %}

with written_logins as (
    select * from {{ ref('demographics_logins') }}
),

ids as (
    select
        is_logged,
        {{ demographics.each_of(['account_id', 'anonymous_id']) }} as id
    from written_logins
    where is_logged or anonymous_id is not null
),

-- First find the few people whose id may be spelt in several ways, then collect all their spellings.
unusual as (
    select distinct {{ person }} as person from ids
    where id <> {{ person }}
),

spellings as (
    select
        id,
        {{ person }} as person,
        bool_or(is_logged) as is_logged
    from ids
    semi join unusual on {{ person }} = unusual.person
    group by id
),

ranked as (
    select
        id,
        first_value(id) over (partition by person order by is_logged desc, length(id) asc, id desc) as published
    from spellings
),

respelled as (
    select * from ranked
    where id <> published
),

logins as (
    select
        coalesce(accounts.published, account_id) as account_id,
        coalesce(cookies.published, anonymous_id) as anonymous_id,
        first_at,
        last_at
    from written_logins
    left join respelled as accounts on written_logins.account_id = accounts.id
    left join respelled as cookies on written_logins.anonymous_id = cookies.id
    where account_id is not null and anonymous_id is not null
),

crowded as (
    select
        account_id,
        count(distinct anonymous_id) as cookies,
        coalesce({{ dbt.datediff('min(first_at)', 'max(last_at)', 'day') }}, 0) + 1 as days
    from logins
    group by account_id
    having count(distinct anonymous_id) > if(account_id in ('0', '0.0'), {{ most_cookies }} / 10, {{ most_cookies }})
),

registered as (
    select distinct {{ demographics.person_id('account_id') }} as person from written_logins
    where not is_logged
),

rows_per_account as (
    select sum(row_count) / nullif(count(distinct account_id), 0) as mean from written_logins
    where is_logged and account_id is not null
),

-- A registered reader who always browses in private has many cookies too, but only a few new ones a day.
placeholders as (
    select account_id from crowded
    left join registered on {{ demographics.person_id('account_id') }} = registered.person
    where registered.person is null or crowded.cookies > 5 * crowded.days
    union
    select account_id from written_logins
    cross join rows_per_account
    where
        {{ demographics.is_placeholder('account_id') }}
        -- Without cookies, `0` counts as a placeholder if it has far more views than the average account.
        or (
            account_id in ('0', '0.0') and anonymous_id is null and row_count >= 100 and row_count > 10 * mean
            and '0' not in (select person from registered)
        )
),

owners as (
    select
        anonymous_id,
        if(min(account_id) = max(account_id), min(account_id), anonymous_id) as user_id,
        min(account_id) <> max(account_id) as is_shared
    from logins
    anti join placeholders using (account_id)
    group by anonymous_id
)

select
    'cookie' as kind,
    anonymous_id as id,
    user_id,
    is_shared
from owners
union all
select
    'cookie' as kind,
    respelled.id,
    coalesce(owners.user_id, respelled.published) as user_id,
    owners.is_shared
from respelled
left join owners on respelled.published = owners.anonymous_id
union all
select
    'account' as kind,
    account_id as id,
    null as user_id,
    false as is_shared
from placeholders
union all
select
    'account' as kind,
    respelled.id,
    if(placeholders.account_id is null, respelled.published, null) as user_id,
    false as is_shared
from respelled
left join placeholders on respelled.published = placeholders.account_id
