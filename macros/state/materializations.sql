{#
    On DuckDB the package's models are tables and views like any other, but for three things. A model stops if its
    parents are out of date, it records what it was built from, and `--empty` leaves it as it is.
#}
{% materialization demographics_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% set builds = demographics.begin(relation) %}
    {% if builds %}
        {# A Python model writes outside the transaction, so every table is built aside and then swapped in. #}
        {% set draft = make_intermediate_relation(relation) %}
        {% do drop_relation_if_exists(load_cached_relation(draft)) %}
        {{ run_hooks(pre_hooks) }}
        {% call statement('main', language=model.language) -%}
            {{- create_table_as(false, draft, compiled_code, model.language) }}
        {%- endcall %}
        {% do drop_relation_if_exists(load_cached_relation(this)) %}
        {% do adapter.rename_relation(draft, relation) %}
        {% do demographics.finish(relation) %}
    {% endif %}
    {{ return({'relations': [relation] if load_relation(relation) or not flags.EMPTY else []}) }}
{% endmaterialization %}


{% materialization demographics_view, adapter='duckdb' %}
    {% set relation = this.incorporate(type='view') %}
    {% if demographics.begin(relation) %}
        {{ run_hooks(pre_hooks) }}
        {% call statement('main') %}
            {%- set existing = load_cached_relation(this) %}
            {{ 'drop ' ~ existing.type ~ ' ' ~ existing ~ ';' if existing }}
            {{ create_view_as(relation, sql) }}
        {% endcall %}
        {% do demographics.finish(relation) %}
    {% endif %}
    {{ return({'relations': [] if flags.EMPTY else [relation]}) }}
{% endmaterialization %}


{# For `config(materialized=...)`. #}
{% macro view() %}
    {{ return('demographics_view' if target.type == 'duckdb' else 'view') }}
{% endmacro %}


{#
    Whether to build the model. With `--empty` nothing is built, so nothing is lost. Only a public table that does not
    exist yet is made, without rows, for the models of a host project to select from.
#}
{% macro begin(relation) %}
    {% if flags.EMPTY %}
        {% call statement('main') %}
            {% if model.access == 'public' and not load_relation(relation) %}
                create table {{ relation }} ({{ demographics.declared_columns() | join(', ') }})
            {% else %}
                select 1
            {% endif %}
        {% endcall %}
        {% do adapter.commit() %}
        {{ return(false) }}
    {% endif %}
    {% do demographics.check_parents() %}
    {% do demographics.create_provenance() if demographics.keeps_provenance() %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ return(true) }}
{% endmacro %}


{# Commits the model together with its record. A hook that fails takes both back. #}
{% macro finish(relation) %}
    {{ run_hooks(post_hooks) }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) %}
    {% do persist_docs(relation, model) %}
    {% do demographics.record_provenance() %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
{% endmacro %}


{% macro declared_columns() %}
    {% set columns = [] %}
    {% for column in model.columns.values() %}
        {% do columns.append(adapter.quote(column.name) ~ ' ' ~ column.data_type) %}
    {% endfor %}
    {% for name in demographics.custom_attributes() if model.name == 'demographics__users' %}
        {% do columns.append(adapter.quote(name) ~ ' string, ' ~ name ~ '_probability double, ' ~ name ~ '_source string') %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
