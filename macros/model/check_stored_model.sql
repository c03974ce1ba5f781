{# The version of what a warehouse keeps between runs: the history, the trained model and the logs. #}
{% macro get_format_version() %}
    {{ return(3) }}
{% endmacro %}


{# Stops unless `log` and `classes` hold a committed model that this release can use with this run's settings. #}
{% macro check_stored_model(log, classes) %}
    {% set query %}
        select format_version, settings from {{ log }}
        where model_id = ({{ demographics.select_committed_id(log) }}) and model_id in (select model_id from {{ classes }})
    {% endset %}
    {% set rows = run_query(query).rows if load_relation(log) and load_relation(classes) %}
    {% if not rows %}
        {% do demographics.stop('There is no stored model. Train one with a plain `dbt build`.') %}
    {% elif rows[0][0] > demographics.get_format_version() %}
        {% do demographics.stop(
            'The stored model has format ' ~ rows[0][0] ~ ', and this release reads formats up to '
            ~ demographics.get_format_version() ~ '. Upgrade the package.'
        ) %}
    {% endif %}
    {% set changes = demographics.changed_settings(rows[0][1]) %}
    {% if changes %}
        {% do demographics.stop(
            "The settings differ from the stored model's: " ~ changes | join('; ') ~ '. Restore them, or retrain with a plain `dbt build`.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro raise_smoothing_error() %}
    {% do demographics.stop('demographics_method: paper smooths users with their neighbours, so it cannot score new data. Run a plain `dbt build`.') %}
{% endmacro %}
