{{ config(materialized=demographics.view()) }}
{%- set attributes = demographics.attributes() %}
{%- set segments, readings = demographics.segments(attributes), [] %}
{%- for segment in segments if demographics.describe_reading(segment.reading) %}
    {%- do readings.append(segment.reading) if segment.reading not in readings %}
{%- endfor %}
{#- dbt finds a model's parents while parsing, when there are no segments yet. This call shows it the rest. #}
{%- do demographics.segment_readers({'read': ['any'], 'days': 1}) %}

with segments as (
    select distinct segment_number from {{ ref('demographics_segment_rules') }}
),

minor_rule as (
    select distinct
        is_learnt,
        admits_inferred
    from {{ ref('demographics_segment_rules') }}
),

-- Inlined, the most probable classes would be worked out again for each segment.
people as {{ 'materialized' if target.type == 'duckdb' }} (
    select
        people.*,
        {%- for reading in readings %}
        people.user_key in ({{ demographics.segment_readers(reading) }}) as has_read_{{ loop.index0 }},
        {%- endfor %}
        {%- for attribute in attributes %}
        {{ demographics.top_class(attribute) }} as top_{{ attribute.number }},
        {%- endfor %}
        case
            when people.declared_min_age is not null then people.declared_min_age >= 18
            when minor_rule.is_learnt then people.minor_probability < {{ demographics.setting('minor_probability') }}
            else minor_rule.admits_inferred
        end as passes_as_adult
    from {{ ref('demographics_people') }} as people
    cross join minor_rule
),

-- A segment never contradicts a visitor's most probable class, so nobody is in two that exclude each other.
candidates as (
    select
        people.user_id,
        people.views,
        people.minor_probability,
        segments.segment_number,
        people.passes_as_adult and case segments.segment_number
            {%- for segment in segments %}
            when {{ loop.index }} then {% for indexes in segment.indexes -%}
                {%- for attribute in attributes if indexes[0] in attribute.indexes -%}
                top_{{ attribute.number }} in ({{ indexes | join(', ') }})
                {%- endfor %}{{ ' and ' if not loop.last }}
            {%- endfor %}
            {%- endfor %}
        end as is_eligible,
        cast(least(1, case segments.segment_number
            {%- for segment in segments %}
            when {{ loop.index }} then {% for indexes in segment.indexes -%}
                (p_{{ indexes | join(' + p_') }}){{ ' * ' if not loop.last }}
            {%- endfor %}
            {%- endfor %}
        end) as double) as probability
    from people
    cross join segments
    {%- if readings %}
    where case segments.segment_number
        {%- for segment in segments %}
        when {{ loop.index }} then {{ 'has_read_%d' % readings.index(segment.reading) if segment.reading in readings else 'true' }}
        {%- endfor %}
    end
    {%- endif %}
)

select
    *,
    cast(floor(probability * 100) as int) as band
from candidates
where probability > 0
