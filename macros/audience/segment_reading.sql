{# A query for the `user_key` of everybody who has done a segment's `reading`. #}
{% macro segment_readers(reading) -%}
    select distinct user_key from {{ ref('demographics_visitor_days') }}
    where {{ demographics.is_recent(reading.days) if reading.days else 'true' }}
    {%- if reading.read %}
        and page_key in (
            select page_key from {{ ref('demographics_page_categories') }}
            where {{ demographics.is_one_of('lower(category)', reading.read | map('lower') | list) }}
        )
    {%- endif %}
{%- endmacro %}


{# The same in words, or none if it asks for nothing. #}
{% macro describe_reading(reading) %}
    {% set what = 'read ' ~ reading.read | join(' or ') if reading.read else 'seen' %}
    {% set when = ' in the last ' ~ (reading.days ~ ' days' if reading.days > 1 else 'day') if reading.days else '' %}
    {{ return(what ~ when if reading.read or reading.days else none) }}
{% endmacro %}


{# Stops if a segment names an unknown category, or needs times that the log lacks. It would otherwise be silently empty. #}
{% macro check_reading(segments) %}
    {% set categories, days = ref('demographics_page_categories'), ref('demographics_history_days') %}
    {% set readers = segments | selectattr('reading.read') | list if demographics.is_building() else [] %}
    {% set known = demographics.ask('select distinct category from ' ~ categories) | map(attribute=0) | list if readers %}
    {% for segment in readers %}
        {% for category in segment.reading.read if category | lower not in known | map('lower') | list %}
            {% do demographics.stop(
                'demographics_segments.' ~ segment.name ~ ' reads ' ~ category ~ ', but no page is in that category.'
                ~ (' Did you mean ' ~ demographics.nearest(category, known) ~ '?' if known else '')
            ) %}
        {% endfor %}
    {% endfor %}
    {% if demographics.is_building() and segments | selectattr('reading.days') | list
        and demographics.ask('select 1 from ' ~ days ~ ' having max(log_ends_at) is null') %}
        {% do demographics.stop('within_days and demographics_segment_days need the column viewed_at, which the log lacks.') %}
    {% endif %}
{% endmacro %}
