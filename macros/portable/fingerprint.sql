{# 64 bits that stand for a text. They are stable on one engine, but differ between engines. #}
{% macro fingerprint(text) %}
    {% if target.type == 'spark' %}
        {{ return('if(' ~ text ~ ' is null, null, xxhash64(' ~ text ~ '))') }}
    {% else %}
        {# The same number as md5_number_lower gives, five times as fast. #}
        {{ return('cast(md5_number(' ~ text ~ ') >> 64 as ubigint)') }}
    {% endif %}
{% endmacro %}
