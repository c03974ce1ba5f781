{{ config(materialized=demographics.view()) }}
{%- set profiles = demographics.read_input('profiles') %}
{%- set birth_order = demographics.date_order(profiles, 'birth_date') %}

with profile_rows as (
    select
        {{ demographics.person_column(profiles, 'user_id') }} as account_id,
        {{ demographics.id_column(profiles, 'user_id') }} as written_account,
        {{ demographics.person_column(profiles, 'anonymous_id') }} as written_cookie,
        {%- for column in ['gender'] + demographics.age_columns() + demographics.custom_attributes() %}
            {{ demographics.composed(demographics.text_column(profiles, column)) }} as written_{{ column }},
        {%- endfor %}
        {{ demographics.time_column(profiles, 'updated_at') }} as update_time
    from {{ profiles.relation }} as given
),

updated as (
    {{ demographics.with_time('profile_rows', 'update_time', profiles, 'updated_at') }}
),

born as (
    {{ demographics.parsed_dates('updated', 'written_birth_date', 'born_on', birth_order) }}
),

opt_outs as (
    {{ demographics.opt_out_ids() }}
)

-- A cookie that opts out is unlinked from its account. The account's profile is still used.
select
    born.*,
    {{ demographics.person_id('born.account_id') }} as user_id,
    if(cookies.loose_id is null, born.written_cookie, null) as anonymous_id,
    case
        when accounts.loose_id is not null then 'opted out'
        when born.written_account is null then 'blank user'
        when born.account_id is null then 'placeholder account'
        when length(born.account_id) > {{ demographics.input_limit('id_length') }} then 'user id too long'
    end as dropped
from born
left join opt_outs as accounts on {{ demographics.loose_id('born.account_id') }} = accounts.loose_id
left join opt_outs as cookies on {{ demographics.loose_id('born.written_cookie') }} = cookies.loose_id
