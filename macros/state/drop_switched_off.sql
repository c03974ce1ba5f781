{#
    A hook of training: drops the relations of this package's models that were built earlier and are now disabled.
    They could otherwise keep a user who has since opted out. Only a relation with a row in the provenance is dropped.
#}
{% macro drop_switched_off() %}
    {% set provenance = demographics.stored('provenance') %}
    {% set enabled = graph.nodes.values() | map(attribute='name') | list if provenance %}
    {% for row in (run_query('select distinct name from ' ~ provenance).rows if provenance else []) if row[0] not in enabled %}
        {% set neighbour = graph.nodes['model.demographics.demographics_' ~ ('_users' if '__' in row[0] else 'settings')] %}
        {% do drop_relation_if_exists(adapter.get_relation(neighbour.database, neighbour.schema, row[0])) %}
        {% do run_query('delete from ' ~ provenance ~ ' where name = ' ~ demographics.literal(row[0])) %}
    {% endfor %}
{% endmacro %}
