{# The UTC timestamp of a time on the clocks of `demographics_time_zone`. #}
{% macro from_site_time(time) %}
    {% set zone = demographics.setting('time_zone') %}
    {{ return(time if zone == 'UTC' else demographics.change_zone(time, zone, 'UTC')) }}
{% endmacro %}


{# The day in `demographics_time_zone` of a UTC timestamp. #}
{% macro site_day(time) %}
    {{ return('cast(' ~ demographics.site_time(time) ~ ' as date)') }}
{% endmacro %}


{# What the clocks of `demographics_time_zone` show at a UTC timestamp. #}
{% macro site_time(time) %}
    {% set zone = demographics.setting('time_zone') %}
    {{ return(time if zone == 'UTC' else demographics.change_zone(time, 'UTC', zone)) }}
{% endmacro %}


{% macro change_zone(time, old, new) %}
    {% if target.type == 'spark' %}
        {{ return('from_utc_timestamp(to_utc_timestamp(' ~ time ~ ', ' ~ demographics.literal(old) ~ '), ' ~ demographics.literal(new) ~ ')') }}
    {% else %}
        {{ return('timezone(' ~ demographics.literal(new) ~ ', timezone(' ~ demographics.literal(old) ~ ', ' ~ time ~ '))') }}
    {% endif %}
{% endmacro %}
