{{ config(post_hook='{{ demographics.drop_switched_off() }}') }}
-- depends_on: {{ ref('demographics_class_errors') }}
with visitors as (
    select * from {{ demographics.get_ancestor('visitors') }}
    where not is_shared_cookie
),

lengths as (
    select
        user_key,
        count(*) as pages_viewed
    from {{ ref('demographics_clicks') }}
    group by user_key
),

registered as (
    select distinct user_id from {{ ref('demographics_answers') }}
    where problem is null and {{ demographics.is_one_of('attribute', demographics.wanted_attributes()) }}
),

hashed as (
    select
        visitors.user_id,
        lengths.pages_viewed,
        registered.user_id is not null as is_registered,
        {{ demographics.stable_hash('visitors.user_id') }} as id_hash
    from visitors
    inner join lengths on visitors.user_key = lengths.user_key
    left join registered on visitors.user_id = registered.user_id
),

-- A random sample of the unregistered always has a place, since the registered are compared with it.
random_sample as (
    select id_hash from hashed
    where not is_registered
    order by id_hash
    limit {{ [demographics.setting('corpus_users') // 5, 25000] | min if execute else 1 }}
),

flagged as (
    select
        *,
        not is_registered and id_hash <= (select max(random_sample.id_hash) from random_sample) as is_sampled
    from hashed
),

-- A visitor with one view says nothing about which pages are read together, so they are sampled last.
chosen as (
    select * from flagged
    order by is_sampled desc, is_registered desc, pages_viewed > 1 or is_registered desc, id_hash asc, user_id asc
    limit {{ demographics.setting('corpus_users') }}
)

select
    cast(row_number() over (order by id_hash, user_id) - 1 as int) as user_index,
    user_id,
    pages_viewed,
    is_registered,
    is_sampled,
    case id_hash % 5 when 3 then 'validation' when 4 then 'test' else 'training' end as split,
    cast(4 - id_hash % 5 as int) as outer_fold
from chosen
