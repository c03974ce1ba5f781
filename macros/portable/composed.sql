{# Text with each accent joined to its letter, as macOS does not store it. Spark has no such function. #}
{% macro composed(text) %}
    {% if target.type == 'spark' %}
        {{ return(text) }}
    {% else %}
        {{ return('nfc_normalize(' ~ text ~ ')') }}
    {% endif %}
{% endmacro %}
