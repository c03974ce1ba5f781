{#
    The site's attributes, as [{name, number, indexes, classes, young}]. `indexes` and `classes` have an item per class,
    and `young` has the indexes of the age groups that start under 18. Outside training they are the committed model's.
#}
{% macro attributes() %}
    {% set node = graph.nodes[model.attached_node] if execute and model.attached_node else model %}
    {% set classes = demographics.get_ancestor('classes' if demographics.is_training(node) else 'model') %}
    {% if not execute or flags.EMPTY or load_relation(classes) is none %}
        {{ return([{'name': 'gender', 'number': 1, 'indexes': [1, 2], 'classes': [], 'young': []}]) }}
    {% endif %}
    {{ return(demographics.attributes_in(classes)) }}
{% endmacro %}


{% macro attributes_in(classes) %}
    {% set found = [] %}
    {% for row in run_query('select attribute, class_index, class, min_age < 18 from ' ~ classes ~ ' order by class_index') %}
        {% if loop.changed(row[0]) %}
            {% do found.append({'name': row[0], 'number': found | length + 1, 'indexes': [], 'classes': [], 'young': []}) %}
        {% endif %}
        {% do found[-1].indexes.append(row[1] | int) %}
        {% do found[-1].classes.append(row[2]) %}
        {% do found[-1].young.append(row[1] | int) if row[3] %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
