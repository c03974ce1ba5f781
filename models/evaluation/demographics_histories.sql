with folds as (
    {%- if demographics.builds('joint') %}
    select max(fold) + 1 as fold_count from {{ ref('demographics_joint_fits') }}
    {%- else %}
    -- The test and the validation users, whose labels reach none of the paper's page weights.
    select 2 as fold_count
    {%- endif %}
),

users as (
    select
        user_index,
        is_registered,
        pages_viewed,
        cast(outer_fold % fold_count as int) as fold,
        row_number() over (partition by is_registered order by pages_viewed, user_index) - 1 as place,
        count(*) over (partition by is_registered) as group_size
    from {{ ref('demographics_corpus_users') }}
    cross join folds
    where is_sampled or (is_registered and outer_fold < fold_count)
),

registered as (
    select
        *,
        floor((place + 0.5) / group_size * (select count_if(not everybody.is_registered) from users as everybody))
            as matching_place
    from users
    where is_registered
),

unregistered as (
    select * from users
    where not is_registered
),

histories as (
    select
        user_index,
        'whole' as history,
        pages_viewed as kept_pages
    from users
    union all
    -- Shortened histories get the lengths of unregistered visitors, matched by rank: the longest to the longest.
    select
        registered.user_index,
        'visitors' as history,
        unregistered.pages_viewed as kept_pages
    from registered
    inner join unregistered on registered.matching_place = unregistered.place
    union all
    select
        user_index,
        '1' as history,
        1 as kept_pages
    from registered
    union all
    select
        user_index,
        '2-4' as history,
        2 + user_index % 3 as kept_pages
    from registered
    where pages_viewed > 1
)

select
    cast(row_number() over (order by user_index, histories.history) as int) as history_index,
    user_index,
    histories.history,
    users.fold,
    users.is_registered,
    least(histories.kept_pages, users.pages_viewed) as pages_viewed,
    users.pages_viewed as all_pages
from histories
inner join users using (user_index)
