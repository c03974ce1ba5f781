{#
    A segment for every class, and those of `demographics_segments`, as [{name, precision, indexes, reading}].
    `indexes` has a list of class indexes for each attribute that the segment names.
    `reading` is {read, days}: a member has read one of these categories, if any, within that many days, if given.
#}
{% macro segments(attributes) %}
    {% set default = demographics.setting('segment_precision') %}
    {% set found, any_reading = [], {'read': [], 'days': demographics.setting('segment_days')} %}
    {% for attribute in attributes %}
        {% for class, index in zip(attribute.classes, attribute.indexes) %}
            {% do found.append({'name': attribute.name ~ ': ' ~ class, 'precision': default, 'indexes': [[index]], 'reading': any_reading}) %}
        {% endfor %}
    {% endfor %}
    {% if not found %}
        {{ return([{'name': '', 'precision': default, 'indexes': [[1]], 'reading': any_reading}]) }}
    {% endif %}
    {% for name, definition in demographics.setting('segments').items() %}
        {% set where = 'demographics_segments.' ~ name %}
        {% set precision = definition.get('precision', default) if definition is mapping else none %}
        {% set indexes = [] %}
        {% for attribute, classes in (definition if definition is mapping else {}).items() if attribute not in ('precision', 'read', 'within_days') %}
            {% do indexes.append(demographics.class_indexes(attributes, attribute, classes, where) | unique | list) %}
        {% endfor %}
        {% if not indexes or [] in indexes or not demographics.is_allowed(precision, demographics.setting_specs().segment_precision)
            or name in found | map(attribute='name') %}
            {% do exceptions.raise_compiler_error(
                where ~ " must have a name of its own, map attributes to classes, and may give a precision from 0 to 1, "
                ~ "as in {gender: female, age_group: [25-34, 35-49], precision: 0.8}."
            ) %}
        {% endif %}
        {% do found.append({'name': name | string, 'precision': precision, 'indexes': indexes, 'reading': demographics.segment_reading(definition, where)}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{% macro segment_reading(definition, where) %}
    {% set days = definition.get('within_days', demographics.setting('segment_days')) %}
    {% if days is not none and not demographics.is_allowed(days, demographics.setting_specs().segment_days) %}
        {% do demographics.stop(where ~ '.within_days must be ' ~ demographics.describe_spec(demographics.setting_specs().segment_days) ~ '.') %}
    {% endif %}
    {% set written, read = definition.get('read', []), [] %}
    {% for category in (written if written is sequence and written is not string else [written]) %}
        {% do read.append(demographics.category_path(category | string)) %}
    {% endfor %}
    {% if 'read' in definition and (not written or written is mapping or '' in read) %}
        {% do demographics.stop(where ~ '.read must be a category or a list of them, as in [Sport, Life/Food].') %}
    {% endif %}
    {{ return({'read': read, 'days': days}) }}
{% endmacro %}


{# `demographics_known_totals` as {class index: share}. #}
{% macro known_shares(attributes) %}
    {% set shares = {} %}
    {% for name, totals in demographics.setting('known_totals').items() if attributes[0].classes %}
        {% set indexes = demographics.class_indexes(attributes, name, totals | list if totals is mapping else [], 'demographics_known_totals') %}
        {% set attribute = attributes | selectattr('name', 'eq', name) | first %}
        {% if indexes | sort != attribute.indexes or totals.values() | select('number') | select('gt', 0) | list | length < indexes | length %}
            {% do exceptions.raise_compiler_error(
                "demographics_known_totals." ~ name ~ " must give a number above 0 for each of " ~ attribute.classes | join(', ') ~ "."
            ) %}
        {% endif %}
        {% for index, total in zip(indexes, totals.values()) %}
            {% do shares.update({index: total / totals.values() | sum}) %}
        {% endfor %}
    {% endfor %}
    {{ return(shares) }}
{% endmacro %}


{# The indexes of the classes that the var `where` names. Stops on a name that the site does not have. #}
{% macro class_indexes(attributes, name, classes, where) %}
    {% set attribute = attributes | selectattr('name', 'eq', name) | first | default(none) %}
    {% if attribute is none %}
        {% do exceptions.raise_compiler_error(
            where ~ " names the attribute " ~ name ~ ", but the attributes are " ~ attributes | join(', ', 'name') ~ "."
        ) %}
    {% endif %}
    {% set indexes = [] %}
    {% for class in (classes if classes is sequence and classes is not string else [classes]) | map('string') %}
        {% if class not in attribute.classes %}
            {% do exceptions.raise_compiler_error(
                where ~ " names the class " ~ class ~ ", but those of " ~ name ~ " are " ~ attribute.classes | join(', ') ~ "."
            ) %}
        {% endif %}
        {% do indexes.append(attribute.indexes[attribute.classes.index(class)]) %}
    {% endfor %}
    {{ return(indexes) }}
{% endmacro %}
