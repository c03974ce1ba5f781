{%- set attributes, visitor_days = demographics.attributes(), demographics.get_ancestor('visitor_days') %}

with periods as (
    select * from {{ ref('demographics_periods') }}
),

-- A bit_or over a user's days gives all of their periods in one pass, so that they count once in each.
day_bits as (
    select
        day,
        1 + bit_or(month_bit) as month_bits,
        bit_or(week_bit) as week_bits
    from {{ demographics.get_ancestor('day_periods') }}
    group by day
),

page_values as (
    select
        page_key,
        {{ demographics.text_key('category') }} as value_key,
        'category' as dimension,
        category as dimension_value
    from {{ ref('demographics_page_categories') }}
    {%- if demographics.has_dimensions() %}
    union all
    {{ demographics.dimension_values(ref('demographics_catalog'), 'page_key') }}
    {%- endif %}
),

{%- set value_keys = {'page_values': 'page_key'} %}
{%- if demographics.has_dimensions() %}
{%- do value_keys.update(logged_values='dimensions') %}

logged_values as (
    {{ demographics.dimension_values('(select distinct dimensions from ' ~ visitor_days ~ ')', 'dimensions') }}
),
{%- endif %}

value_views as (
    {%- for values, key in value_keys.items() %}
    select
        value_key,
        user_key,
        day
    from {{ visitor_days }}
    inner join {{ values }} using ({{ key }})
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

value_readers as (
    select
        value_key,
        user_key,
        bit_or(coalesce(month_bits, 1)) as month_bits,
        bit_or(coalesce(week_bits, 0)) as week_bits
    from value_views
    left join day_bits using (day)
    group by value_key, user_key
),

value_names as (
    select
        value_key,
        min(dimension) as dimension,
        min(dimension_value) as dimension_value
    from (
        {%- for values in value_keys %}
        select
            value_key,
            dimension,
            dimension_value
        from {{ values }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as spellings
    group by value_key
),

value_sums as (
    {{ demographics.reader_sums(attributes, 'value_readers', 'value_key', by='period_key') }}
)

select
    value_sums.*,
    value_names.dimension,
    value_names.dimension_value
from value_sums
inner join value_names on value_sums.value_key = value_names.value_key
where value_sums.used_weight > 0 or value_names.dimension = 'category'
