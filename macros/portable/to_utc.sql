{# The UTC timestamp of a time that has a zone or an offset, typed or as text. Spark sessions are in UTC. #}
{% macro to_utc(instant) %}
    {% if target.type == 'spark' %}
        {{ return('try_cast(' ~ instant ~ ' as timestamp)') }}
    {% else %}
        {{ return('make_timestamp(epoch_us(try_cast(' ~ instant ~ ' as timestamptz)))') }}
    {% endif %}
{% endmacro %}
