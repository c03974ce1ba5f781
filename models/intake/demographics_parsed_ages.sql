{{ config(materialized=demographics.view()) }}
{%- set ages = ['age', 'age_group'] %}
{%- set years = '( ?(years?( old)?|yrs?|y/?o|y|jahre|ans|años|anos|лет|года?|岁|歳))?' %}
{#- The ways to write an age, as (form, columns, pattern). The first that matches applies. #}
{%- set forms = [
    ('placeholder', ['birth_date'], '^(-?[01]|0+|[0-9]+[-/.][0-9]+[-/.][0-9]+( .*)?)$'),
    ('birth year', ['birth_date', 'birth_year'], '^[0-9]{4}$'),
    ('placeholder', ['birth_year'], '^(-[0-9]+|0+|999)$'),
    ('placeholder', ages, '^(-[0-9]+|[0-9]{4,})$'),
    ('exact', ages, '^[0-9]+([.,][0-9]+)?' ~ years ~ '$'),
    ('range', ages, '^(ages? ?)?[0-9]+ ?(-|–|—|_|~|to|bis|à|a) ?[0-9]+' ~ years ~ '$'),
    ('from', ages, '^((>=|≥) ?[0-9]+' ~ years ~ '|[0-9]+' ~ years ~ ' ?([+]|<=|plus|(and|or|&) (over|older|above|up|more))' ~ years ~ ')$'),
    ('over', ages, '^(>|over|above|older than) ?[0-9]+' ~ years ~ '$'),
    ('up to', ages, '^((<=|≤|up to) ?[0-9]+' ~ years ~ '|[0-9]+' ~ years ~ ' (and|or|&) (under|younger|below|less))$'),
    ('under', ages, '^(<|u|under|below|younger than) ?[0-9]+' ~ years ~ '$'),
] %}
{%- set words = demographics.answer_words() %}

with profiles as (
    select * from {{ ref('demographics_profile_rows') }}
    where dropped is null
),

answers as (
    {%- for column in demographics.age_columns() %}
        select
            user_id,
            updated_at,
            {{ 'born_on' if column == 'birth_date' else 'cast(null as date)' }} as born_on,
            '{{ column }}' as age_column,
            {{ loop.index }} as preference,
            {%- set written = demographics.narrowed('written_' ~ column) %}
            if(
                {{ demographics.matches(written, '^[0-9][.][0-9]+[eE][+]?0*[0-3]$') }},
                cast(cast(floor(round(cast({{ written }} as double), 6)) as int) as string),
                {{ demographics.answer_key(written) }}
            ) as written
        from profiles
        where written_{{ column }} is not null
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- Systems write the first day of 1970 for a missing date.
epoch_spike as (
    select
        count_if(born_on = date '1970-01-01') >= greatest(
            3, 5 * count_if(born_on <> date '1970-01-01') / greatest(count(distinct born_on) - 1, 1)
        ) as has_spike
    from profiles
)

select
    answers.*,
    try_cast({{ demographics.captured('answers.written', '([0-9]+)') }} as int) as first_number,
    try_cast({{ demographics.captured('answers.written', '[0-9]+[^0-9]+([0-9]+)') }} as int) as second_number,
    case
        when {{ demographics.is_one_of('answers.written', words.undisclosed) }} then 'undisclosed'
        when answers.age_column = 'birth_date' and answers.born_on = date '1970-01-01' and epoch_spike.has_spike
            then 'placeholder'
        when answers.born_on is not null then if(year(answers.born_on) <= 1900, 'placeholder', 'birth date')
        {%- for form, columns, pattern in forms %}
            when
                {{ demographics.is_one_of('answers.age_column', columns) }}
                and {{ demographics.matches('answers.written', pattern) }}
                then '{{ form }}'
        {%- endfor %}
    end as form
from answers
cross join epoch_spike
where answers.written <> '' and not {{ demographics.is_one_of('answers.written', words.unknown + ['na', 'none']) }}
