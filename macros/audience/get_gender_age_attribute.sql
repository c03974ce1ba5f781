{#
    Gender by age, as one more attribute after the site's own, or none if the site lacks either.
    `pairs` has the indexes of each class's gender and age group.
#}
{% macro get_gender_age_attribute(attributes) %}
    {% set parts = [] %}
    {% for name in ['gender', 'age_group'] %}
        {% do parts.extend(attributes | selectattr('name', 'eq', name)) %}
    {% endfor %}
    {% if parts | length < 2 %}
        {{ return(none) }}
    {% endif %}
    {% set pairs, first = [], attributes[-1].indexes[-1] + 1 %}
    {% for gender in parts[0].indexes %}{% for age in parts[1].indexes %}
        {% do pairs.append([gender, age]) %}
    {% endfor %}{% endfor %}
    {{ return({
        'number': attributes | length + 1, 'indexes': range(first, first + pairs | length) | list, 'pairs': pairs, 'parts': parts,
    }) }}
{% endmacro %}
