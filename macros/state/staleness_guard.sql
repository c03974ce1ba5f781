{#
    The table demographics_provenance has a row for each model and direct parent, with the `build_id` that the parent had
    when the model was built. One more row, whose `source` is the model itself, has its own `build_id` and settings.
    A model is stale if one of those ids is no longer its parent's, or if one of its ancestors is stale.

    The committed model stays valid when new data arrives, so outside training the search stops at the models that
    are marked `outlives_inputs`. A run that is split between Spark and DuckDB checks the hand-off's manifest instead.
#}

{# Stops if a parent of the current model is missing, stale or built with other settings. #}
{% macro check_parents() %}
    {% set is_checked = demographics.is_building() and demographics.keeps_provenance() %}
    {% for parent in (demographics.get_checked_parents() if is_checked else []) if not demographics.is_checkpoint(parent) %}
        {# A parent that this command built has passed this check itself. #}
        {% if ('built', parent.name) not in demographics.memo() %}
            {% do demographics.check_parent(parent) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro check_parent(parent) %}
    {% set checkpoints = graph.nodes.values() | selectattr('config.meta.outlives_inputs') | map(attribute='name') | list %}
    {% set query %}
        with recursive provenance as ({{ demographics.select_provenance() }}),

        ancestors (name) as (
            select '{{ parent.name }}'
            union
            select source from provenance
            semi join ancestors using (name)
            where not {{ demographics.is_one_of('source', checkpoints) }}
        )

        select
            max(own.settings) filter (where own.name = '{{ parent.name }}'),
            min(own.source) filter (where own.build_id is distinct from latest.build_id)
        from provenance as own
        left join provenance as latest on own.source = latest.name and own.source = latest.source
        where own.name in (select name from ancestors)
    {% endset %}
    {% set settings, rebuilt_ancestor = run_query(query).rows[0] %}
    {% set changes = settings and (
        demographics.changed_settings(settings, model, model.config.meta.reads_settings) if parent.name == 'demographics_settings'
        else demographics.changed_settings(settings, parent)
    ) %}
    {% if changes %}
        {% set cause = 'was built with other settings: ' ~ changes | join('; ') %}
    {% elif rebuilt_ancestor or not settings %}
        {% do demographics.raise_smoothing_error() if demographics.is_training(parent) and not demographics.is_training(model) %}
        {% set cause = 'is older than its ancestor ' ~ rebuilt_ancestor if settings else 'has not been built' %}
    {% endif %}
    {% if cause %}
        {% do demographics.stop(parent.name ~ ' ' ~ cause ~ '. Run a plain `dbt build`, or `dbt build --selector daily` to keep the stored model.') %}
    {% elif parent.name == 'demographics_input_files' %}
        {% do demographics.check_files_are_unchanged() %}
    {% endif %}
{% endmacro %}


{% macro record_provenance() %}
    {% set provenance = demographics.internal('provenance') %}
    {% if demographics.keeps_provenance() %}
        {% set parents = [''] + demographics.get_checked_parents() | map(attribute='name') | list %}
        {% call statement('record_provenance') %}
            delete from {{ provenance }} where name = '{{ model.name }}';
            insert into {{ provenance }} (name, source, build_id, settings)
            select '{{ model.name }}', source, build_id, null from ({{ demographics.select_provenance() }})
            where name = source and {{ demographics.is_one_of('name', parents) }}
            union all
            select
                '{{ model.name }}',
                '{{ model.name }}',
                '{{ invocation_id }}',
                {{ demographics.literal(tojson(demographics.settings_of(model, is_recorded=true))) }}
        {% endcall %}
        {% do demographics.memo().update({('built', model.name): true}) %}
    {% elif load_relation(provenance) %}
        {% do run_query('delete from ' ~ provenance ~ " where name = '" ~ model.name ~ "'") %}
    {% endif %}
{% endmacro %}


{# A query for the provenance of the relations that ref() gives. With `--defer`, some are another target's. #}
{% macro select_provenance() %}
    {% set own = demographics.internal('provenance') %}
    {% set other = graph.nodes['model.demographics.demographics_settings'].defer_relation if invocation_args_dict.defer %}
    {% set other = other and adapter.get_relation(other.database, other.schema, own.identifier) %}
    {% set deferred = [''] %}
    {% for node in (graph.nodes.values() if other else []) if demographics.is_deferred(node) %}
        {% do deferred.append(node.name) %}
    {% endfor %}
    {% set is_deferred = demographics.is_one_of('name', deferred) %}
    select '' as name, '' as source, '' as build_id, '' as settings where false
    {% for relation, condition in [(load_relation(own), 'not ' ~ is_deferred), (other, is_deferred)] if relation %}
    union all
    select name, source, build_id, settings from {{ relation }} where {{ condition }}
    {% endfor %}
{% endmacro %}


{% macro create_provenance() %}
    {% set provenance = demographics.internal('provenance') %}
    {% if not load_relation(provenance) %}
        {% do run_query(
            'create schema if not exists ' ~ provenance.without_identifier() ~ '; create table if not exists ' ~ provenance
            ~ ' (name varchar, source varchar, build_id varchar, settings varchar)'
        ) %}
        {% do adapter.cache_added(provenance) %}
    {% endif %}
{% endmacro %}


{% macro keeps_provenance() %}
    {{ return(target.type == 'duckdb' and not demographics.setting('handoff')) }}
{% endmacro %}


{# The rows of a query on this model's parents, which are checked first. #}
{% macro ask(query) %}
    {% do demographics.check_parents() %}
    {{ return(run_query(query).rows) }}
{% endmacro %}
