{# Undoes the percent-encoding of a URL path, or gives null if it is not UTF-8. #}
{% macro percent_decode(text) %}
    {% if target.type == 'spark' %}
        {% set escaped = demographics.replace_all("replace(" ~ text ~ ", '+', '%2B')", '%(?![0-9A-Fa-f]{2})', '%25') %}
        {% set decoded = 'try_url_decode(' ~ escaped ~ ')' %}
        {{ return('if(contains(' ~ decoded ~ ", '\ufffd'), null, " ~ decoded ~ ')') }}
    {% else %}
        {{ return('try(url_decode(' ~ text ~ '))') }}
    {% endif %}
{% endmacro %}
