{% macro is_training(node) %}
    {{ return('demographics_training' in node.tags) }}
{% endmacro %}


{# True if `parent` stays valid for the current model however its own inputs have changed since it was built. #}
{% macro is_checkpoint(parent) %}
    {{ return(parent.config.meta.outlives_inputs and not demographics.is_training(model)) }}
{% endmacro %}


{# The package's own models that `node` reads. #}
{% macro get_parent_models(node) %}
    {% set parents = [] %}
    {% for id in node.depends_on.nodes if id.startswith('model.demographics.') %}
        {% do parents.append(graph.nodes[id]) %}
    {% endfor %}
    {{ return(parents) }}
{% endmacro %}


{# The current model's parents. Outside training, the parts of a trained model are represented by the model log. #}
{% macro get_checked_parents() %}
    {% set parents = demographics.get_parent_models(model) %}
    {{ return(parents if demographics.is_training(model) else parents | rejectattr('config.meta.is_model_part') | list) }}
{% endmacro %}


{#
    The relation that `ref('demographics_<name>')` gives, without an edge in the lineage, whose viewer walks every
    path. In a model's SQL it is only for an ancestor of that model.
#}
{% macro get_ancestor(name) %}
    {% set node = graph.nodes['model.demographics.demographics_' ~ name] if execute else none %}
    {% set found = node.defer_relation if node and demographics.is_deferred(node) else node %}
    {{ return(api.Relation.create(found.database, found.schema, found.alias) if found else name) }}
{% endmacro %}


{# True if `--defer` resolves `node` to the other target's relation. #}
{% macro is_deferred(node) %}
    {{ return(invocation_args_dict.defer and node.defer_relation and (
        invocation_args_dict.favor_state and node.unique_id not in selected_resources
        or not adapter.get_relation(node.database, node.schema, node.alias)
    )) }}
{% endmacro %}
