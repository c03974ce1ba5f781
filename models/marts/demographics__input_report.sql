{%- set opt_outs = demographics.read_input('opt_outs') %}
{%- set given = ['page_views', 'profiles'] %}
{%- for name in ['pages', 'category_examples', 'opt_outs'] if demographics.input_location(name) %}
    {%- do given.append(name) %}
{%- endfor %}

with opt_outs as (
    select {{ demographics.id_column(opt_outs, 'user_id') }} as user_id from {{ opt_outs.relation }} as given
),

viewers as (
    select {{ demographics.person_id('user_id') }} as user_id from {{ ref('demographics_visitors') }}
    where is_viewer
),

placeholders as (
    select distinct {{ demographics.person_id('id') }} as user_id from {{ ref('demographics_aliases') }}
    where kind = 'account' and user_id is null
),

answers as (
    select * from {{ ref('demographics_viewer_answers') }}
),

-- A row per key, with the number of input rows that were merged into it.
merged as (
    select
        'profiles' as input,
        'merged with another row of the user' as merge_reason,
        count(*) as row_count,
        case
            when profile_rows.dropped is not null then profile_rows.dropped
            when placeholders.user_id is not null then 'placeholder account'
            when viewers.user_id is null then 'not a viewer'
        end as dropped
    from {{ ref('demographics_profile_rows') }} as profile_rows
    left join viewers on profile_rows.user_id = viewers.user_id
    left join placeholders on profile_rows.user_id = placeholders.user_id
    group by profile_rows.user_id, profile_rows.dropped, viewers.user_id, placeholders.user_id
    union all
    select
        'pages' as input,
        'merged with another row of the page' as merge_reason,
        row_count,
        dropped
    from {{ ref('demographics_listed_pages') }}
    union all
    select
        'category_examples' as input,
        '' as merge_reason,
        1 as row_count,
        dropped
    from {{ ref('demographics_category_examples') }}
    union all
    select
        'opt_outs' as input,
        'repeated user' as merge_reason,
        count(*) as row_count,
        if(user_id is null, 'blank user', null) as dropped
    from opt_outs
    group by user_id
),

reasons as (
    select
        input,
        merge_reason,
        dropped,
        sum(row_count) as row_count,
        count_if(dropped is null) as kept
    from merged
    group by input, merge_reason, dropped
    {%- for name in given %}
    union all
    select
        '{{ name }}' as input,
        '' as merge_reason,
        null as dropped,
        0 as row_count,
        0 as kept
    {%- endfor %}
),

kinds as (
    select
        answers.attribute,
        coalesce(max(declared.kind), 'conflict') as kind
    from answers
    left join {{ ref('demographics_declared') }} as declared
        on answers.user_id = declared.user_id and answers.attribute = declared.attribute
    where
        answers.problem is null
        and {{ demographics.is_one_of('answers.attribute', demographics.wanted_attributes()) }}
    group by answers.user_id, answers.attribute
),

counts as (
    select * from {{ ref('demographics_log_counts') }}
    {%- for outcome, reason, count in [
        ('read', "'read'", 'row_count'),
        ('kept', "'kept'", 'kept'),
        ('dropped', 'coalesce(dropped, merge_reason)', 'row_count - kept'),
    ] %}
    union all
    select
        input,
        '{{ outcome }}' as outcome,
        {{ reason }} as reason,
        {{ count }} as row_count
    from reasons
    {%- endfor %}
    union all
    select
        'profiles' as input,
        'note' as outcome,
        attribute || ': ' || problem || ' value, no label' as reason,
        1 as row_count
    from answers
    where problem is not null
    union all
    select
        'profiles' as input,
        'note' as outcome,
        'gender: unknown value, kept as other' as reason,
        count_if(is_in_own_words) as row_count
    from answers
    union all
    select
        'opt_outs' as input,
        'note' as outcome,
        'matches nobody' as reason,
        sum(unmatched_ids) as row_count
    from {{ ref('demographics_blocked_cookies') }}
    union all
    select
        'profiles' as input,
        'note' as outcome,
        attribute || case kind
            when 'label' then ': label'
            when 'kept' then ': other or undisclosed, kept as declared'
            when 'candidate' then ': range overlaps several groups, not trained on'
            when 'conflict' then ': conflicting values, no label'
        end as reason,
        1 as row_count
    from kinds
    {%- for reason, condition in [('content cut to the limit', 'is_cut'), ('viewed but not listed', 'not is_listed')] %}
    union all
    select
        'pages' as input,
        'note' as outcome,
        '{{ reason }}' as reason,
        count_if({{ condition }}) as row_count
    from {{ ref('demographics_catalog') }}
    {%- endfor %}
)

select
    input,
    reason,
    outcome,
    cast(sum(counts.row_count) as bigint) as row_count,
    '{{ invocation_id }}' as build_id
from counts
where {{ demographics.is_one_of('input', given) }}
group by input, reason, outcome
having sum(counts.row_count) > 0 or outcome in ('read', 'kept')
