{%- set history = ref('demographics_history') %}

with blocked as (
    {{ demographics.blocked_digests() }}
),

logins as (
    select
        account_id,
        anonymous_id,
        min(viewed_at) as first_at,
        max(viewed_at) as last_at,
        count(*) as row_count,
        true as is_logged
    from {{ history }}
    where account_id is not null or anonymous_id <> {{ demographics.person_id('anonymous_id') }}
    group by account_id, anonymous_id
    union all
    select
        profiles.account_id,
        if(coalesce(blocked_1.digest, blocked_2.digest) is null, profiles.anonymous_id, null) as anonymous_id,
        null as first_at,
        null as last_at,
        0 as row_count,
        false as is_logged
    from {{ demographics.get_ancestor('profile_rows') }} as profiles
    {%- for digest in demographics.cookie_digests('anonymous_id') %}
    left join blocked as blocked_{{ loop.index }} on {{ digest }} = blocked_{{ loop.index }}.digest
    {%- endfor %}
    where profiles.dropped is null
),

respellings as (
    select {{ demographics.person_id('id') }} as anonymous_id
    from (select {{ demographics.each_of(['account_id', 'anonymous_id']) }} as id from logins) as ids
    where id <> {{ demographics.person_id('id') }}
)

select * from logins
union all
-- An id with an unusual spelling may be in the log under its usual one too.
select distinct
    null as account_id,
    anonymous_id,
    null as first_at,
    null as last_at,
    0 as row_count,
    true as is_logged
from {{ history }}
semi join respellings using (anonymous_id)
