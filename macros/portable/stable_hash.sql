{# 60 bits of a text's MD5: the same number on every engine and version. #}
{% macro stable_hash(text) %}
    {% if target.type == 'spark' %}
        {{ return("cast(conv(left(md5(" ~ text ~ "), 15), 16, 10) as bigint)") }}
    {% else %}
        {{ return("cast('0x' || left(md5(" ~ text ~ "), 15) as bigint)") }}
    {% endif %}
{% endmacro %}
