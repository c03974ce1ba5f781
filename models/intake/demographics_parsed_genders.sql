{{ config(materialized=demographics.view()) }}
{%- set words = demographics.answer_words() %}
{%- set gender_words = {
    'female': [
        'f', 'w', 'female', 'woman', 'women', 'girl', 'feminine', 'cis female', 'cis woman', 'trans woman', 'ms', 'mrs', 'miss',
        'fem', 'lady', 'madam', 'madame', 'mme', 'mlle', 'mademoiselle', 'señora', 'senhora', 'sra', 'srta', 'signora', 'mevrouw',
        'weiblich', 'frau', 'femme', 'féminin', 'feminin', 'mujer', 'femenino', 'feminino', 'mulher', 'donna', 'femmina',
        'femminile', 'vrouw', 'kvinna', 'kvinne', 'kvinde', 'nainen', 'kobieta', 'žena', 'kadın', 'nữ', 'perempuan',
        'ж', 'жен', 'женский', 'женщина', '女', '女性', '여', '여성', '여자', 'أنثى',
    ],
    'male': [
        'm', 'h', 'male', 'man', 'men', 'boy', 'masculine', 'cis male', 'cis man', 'trans man', 'mr',
        'sir', 'mister', 'monsieur', 'señor', 'senhor', 'sr', 'signore', 'meneer', 'dhr',
        'männlich', 'maennlich', 'mann', 'herr', 'homme', 'masculin', 'hombre', 'varón', 'masculino', 'homem', 'uomo',
        'maschio', 'maschile', 'mand', 'mies', 'mężczyzna', 'muž', 'erkek', 'nam', 'laki laki',
        'м', 'муж', 'мужской', 'мужчина', '男', '男性', '남', '남성', '남자', 'ذكر',
    ],
    'other': [
        'other', 'o', 'x', 'mx', 'd', 'nb', 'enby', 'divers', 'diverse', 'autre', 'otro', 'otra', 'outro', 'altro', 'anders',
        'другой', '其他', 'その他', '기타',
    ],
    'undisclosed': words.undisclosed,
    'unknown': words.unknown + ['u', 'na', 'none'],
} %}
{#- Self-descriptions are too many to list. Any other value is kept as `other` too, but with a warning. #}
{%- set other_pattern = 'bin[aäá]i?r|queer|fluid|trans|[ai]gender|intersex'
    ~ '|spirit|conform|describe|neutr|they|demi|third|another|^other' %}

with profiles as (
    select
        *,
        {{ demographics.answer_key('written_gender') }} as gender_key
    from {{ ref('demographics_profile_rows') }}
    where dropped is null
)

select
    user_id,
    updated_at,
    gender_key,
    case
        {%- for value, meaning in (demographics.setting('gender_values') if execute else {}).items() %}
            when gender_key = {{ demographics.answer_key(demographics.literal(value)) }} then '{{ meaning }}'
        {%- endfor %}
        {%- for meaning, spellings in gender_words.items() %}
            when {{ demographics.is_one_of('gender_key', spellings) }} then '{{ meaning }}'
        {%- endfor %}
        when {{ demographics.matches('gender_key', other_pattern) }} then 'other'
        when {{ demographics.matches('gender_key', 'prefer.* not|not.* (say|tell|disclose)') }} then 'undisclosed'
    end as class
from profiles
where
    {{ 'gender' in demographics.wanted_attributes() }}
    and {{ demographics.matches('gender_key', '[^-?._/*#! ]') }}
