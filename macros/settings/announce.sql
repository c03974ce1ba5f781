{# Prints each row of the enclosed query during a build. #}
{% macro announce() %}
    {% set query = caller() %}
    {% if demographics.is_building() %}
        {% for row in demographics.ask(query) %}
            {% do log('demographics: ' ~ row[0], info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
