{#
    Runs the package's tests of the public tables, and stops if one fails, so that nothing is exported untested.
    `dbt build` has already run the tests that it selected, and would have skipped this model.
#}
{% macro check_untested() %}
    {% do ref('demographics__search') if 'search' in demographics.setting('experiments') %}
    {% set tests = graph.nodes.values() | selectattr('resource_type', 'eq', 'test') if demographics.is_building() else [] %}
    {% for test in tests if test.package_name == 'demographics' and test.test_metadata and test.attached_node in model.depends_on.nodes %}
        {% set relation = ref(test.attached_node.split('.')[-1]) %}
        {% if load_relation(relation) and not (flags.WHICH == 'build' and test.unique_id in selected_resources) %}
            {% set macro = {
                'sums_to_one': demographics.test_sums_to_one,
                'unique_not_null': demographics.test_unique_not_null,
                'rows_add_up': demographics.test_rows_add_up,
                'unique': dbt.test_unique,
                'not_null': dbt.test_not_null,
            }[test.test_metadata.name] %}
            {% set failures = macro(**dict(test.test_metadata.kwargs, model=relation)) %}
            {% if demographics.ask('select 1 from (' ~ failures ~ ') limit 1') %}
                {% do demographics.stop('The test ' ~ test.name ~ ' fails, so nothing is exported. Run `dbt test` to see it.') %}
            {% endif %}
        {% endif %}
    {% endfor %}
{% endmacro %}
