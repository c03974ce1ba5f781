{{ config(materialized=demographics.view()) }}
{%- set words = demographics.answer_words() %}

with
{%- if demographics.custom_attributes() %}
profiles as (
    select * from {{ demographics.get_ancestor('profile_rows') }}
    where dropped is null
),
{%- endif %}

named_classes as (
    select
        user_id,
        'gender' as attribute,
        updated_at,
        -- An answer in words that we do not know is still an answer.
        coalesce(class, 'other') as class,
        if(class is null, 'unreadable', null) as problem,
        gender_key as written
    from {{ ref('demographics_parsed_genders') }}
    where class is distinct from 'unknown'
    {%- for attribute in demographics.custom_attributes() %}
        {%- set written = 'written_' ~ attribute %}
        {%- set key = demographics.answer_key(written) %}
        union all
        select
            user_id,
            '{{ attribute }}' as attribute,
            updated_at,
            if(
                {{ demographics.is_one_of(key, words.undisclosed | reject('eq', 'private') | list) }},
                'undisclosed',
                -- Values that differ only in case are one class, under the commonest spelling.
                first_value({{ written }}) over (partition by lower({{ written }}) order by uses desc, {{ written }} asc)
            ) as class,
            if(length({{ written }}) > {{ demographics.input_limit('class_length') }}, 'too long', null) as problem,
            null as written
        from (select *, count(*) over (partition by {{ written }}) as uses from profiles) as counted
        where not {{ demographics.is_one_of(key, words.unknown) }}
    {%- endfor %}
)

select
    user_id,
    'age_group' as attribute,
    updated_at,
    if(form = 'undisclosed', form, null) as class,
    if(form is null, 'unreadable', null) as problem,
    if(form is null, age_column || ' ' || written, null) as written,
    if(form = 'undisclosed', {{ demographics.age_columns() | length + 1 }}, preference) as preference,
    form as age_form,
    born_on,
    first_number,
    second_number
from {{ ref('demographics_parsed_ages') }}
union all
select
    *,
    -- Of two answers that are as recent, the one that we can read counts.
    if(problem is null, 1, 2) as preference,
    null as age_form,
    null as born_on,
    null as first_number,
    null as second_number
from named_classes
