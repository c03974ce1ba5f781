{# The UTC timestamp of a count of microseconds since 1970. #}
{% macro from_epoch_micros(micros) %}
    {% if target.type == 'spark' %}
        {{ return('timestamp_micros(' ~ micros ~ ')') }}
    {% else %}
        {{ return('make_timestamp(' ~ micros ~ ')') }}
    {% endif %}
{% endmacro %}
