{#
    A 64-bit number to join and group by in place of a text, which is several times faster. It may differ between
    engines and their versions, so the trained model holds none, and `update_keys` renews the history's.
#}
{% macro text_key(text) %}
    {% if target.type == 'spark' %}
        {{ return('xxhash64(' ~ text ~ ')') }}
    {% else %}
        {# DuckDB's hash alone often gives one number to texts that differ only in every eighth byte. A shifted copy tells them apart. #}
        {{ return('hash(' ~ text ~ ", '1234' || " ~ text ~ ')') }}
    {% endif %}
{% endmacro %}
