{# A hook of the first model. `dbt clone` makes views on DuckDB, so this copies the persistent ones into tables. #}
{% macro copy_cloned_state() %}
    {% for node in (graph.nodes.values() if demographics.is_building() and target.type == 'duckdb' else []) %}
        {% set is_persistent = node.package_name == 'demographics' and (node.config.meta.is_persistent or node.config.meta.is_model_part) %}
        {% set view = adapter.get_relation(node.database, node.schema, node.alias) if is_persistent %}
        {% if view and view.is_view %}
            {% set copy = make_intermediate_relation(view.incorporate(type='table')) %}
            {% do run_query('create or replace table ' ~ copy ~ ' as select * from ' ~ view) %}
            {% do adapter.drop_relation(view) %}
            {% do adapter.rename_relation(copy, view.incorporate(type='table')) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
