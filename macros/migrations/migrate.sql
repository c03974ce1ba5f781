{# A hook of the first model: upgrades a warehouse of an earlier format, in that model's transaction. #}
{% macro migrate_warehouse() %}
    {% set history = demographics.stored('history') %}
    {% set columns = adapter.get_columns_in_relation(history) | map(attribute='name') | list if history %}
    {% if history and 'time_zone' not in columns %}
        {% set has_format_1_model = demographics.migrate_format_1(history) if 'dropped' in columns else false %}
        {% do demographics.migrate_format_2(history, has_format_1_model) %}
        {% do log('demographics: the stored history and model are now of format ' ~ demographics.get_format_version() ~ '.', info=true) %}
    {% elif not history and demographics.stored('measures') and not demographics.stored('model_log') %}
        {# The training warehouse of a Spark run keeps only its log of models. #}
        {% do demographics.migrate_format_2_model_log() %}
    {% endif %}
{% endmacro %}


{# Drops the internal relations `names`. They may hold the ids of users who later opt out. #}
{% macro drop_obsolete_relations(names) %}
    {% for name in names if demographics.stored(name) %}
        {% do adapter.drop_relation(demographics.stored(name)) %}
    {% endfor %}
{% endmacro %}
