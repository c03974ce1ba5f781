{# In a run split between Spark and DuckDB, makes a model wait for the `corpus` or the `model` to be handed over. #}
{% macro after_handoff(stage) %}
    {% if demographics.setting('handoff') %}
        {% do ref('demographics_handoff_' ~ stage) %}
    {% endif %}
{% endmacro %}
