{# Says what is missing from every input at once, or else which of their columns are not used. #}
{% macro check_columns(relations) %}
    {% set problems, notes = [], [] %}
    {% for name, relation in relations.items() %}
        {% set match = demographics.match_columns(name, relation) %}
        {% do problems.extend(match.problems) %}
        {% do notes.append('demographics_' ~ name ~ ' has columns that are not used: ' ~ match.unused | join(', ') | truncate(1000)) if match.unused %}
    {% endfor %}
    {% if problems %}
        {% do demographics.stop(problems | join('\n')) %}
    {% endif %}
    {% for note in notes %}
        {% do log('demographics: ' ~ note ~ '. To use one, map it in demographics_columns.', info=true) %}
    {% endfor %}
{% endmacro %}


{# An input's `columns`, as {our name: {sql, type}}, the names of its `unused` ones, and its `problems`. #}
{% macro match_columns(name, relation) %}
    {% if relation.startswith('__dbt__cte__') %}
        {% do demographics.stop('demographics_' ~ name ~ ' is an ephemeral model. Materialize it as a view or a table.') %}
    {% endif %}
    {% set fields = demographics.fields_of('given', relation) %}
    {% set mapped = demographics.setting('columns').get(name, {}) %}
    {% set columns, used, problems, missing = {}, [], [], [] %}

    {% for column, candidates in demographics.column_candidates(name).items() %}
        {% set found = [] %}
        {% for candidate in candidates if not found or column in ('url', 'title') %}
            {% set matches = demographics.find_field(candidate, fields, relation, column in mapped) %}
            {% if matches | length > 1 %}
                {% do problems.append(matches | length ~ ' columns that could be ' ~ column ~ ': remove one, or map the exact name') %}
            {% elif not matches and column in mapped %}
                {% do problems.append('no column ' ~ candidate ~ ', which is mapped to ' ~ column ~ ': correct the mapping') %}
            {% endif %}
            {% do found.extend(matches[:1]) %}
        {% endfor %}
        {% do used.extend(found | map(attribute='root')) %}
        {% if found | length > 1 %}
            {% set either = 'coalesce(nullif(trim(cast(' ~ found | join(" as string)), ''), nullif(trim(cast(", 'sql') ~ " as string)), ''))" %}
            {% do columns.update({column: {'sql': either, 'type': 'string'}}) %}
        {% elif found %}
            {% do columns.update({column: {'sql': found[0].sql, 'type': found[0].type}}) %}
        {% endif %}
    {% endfor %}
    {% set names = fields | map(attribute='root') | list %}
    {% do demographics.apply_preset(columns, mapped, names) if name == 'page_views' %}

    {% set groups = demographics.input_shapes()[name].required
        + (demographics.attribute_columns() if name == 'profiles' else demographics.signal_columns() if name == 'page_views' else []) %}
    {% for group in groups if not group | select('in', columns) | list and not (problems and group | select('in', mapped) | list) %}
        {% do problems.append('no column ' ~ group | join(' or ')) %}
        {% do missing.append(group[0] ~ ': your_column') %}
    {% endfor %}
    {% set message = 'demographics_' ~ name ~ ' has ' ~ problems | join('; ') ~ '. Columns found: '
        ~ names | map('trim') | join(', ') | truncate(3000) ~ '. Name yours in demographics_columns'
        ~ (', as in {' ~ name ~ ': {' ~ missing | join(', ') ~ '}}.' if missing else '.') %}
    {{ return({'columns': columns, 'unused': names | reject('in', used) | map('trim') | list, 'problems': [message] if problems else []}) }}
{% endmacro %}


{# The columns of `given`, or the fields of a struct in it, as [{name, sql, type, root}]. `root` is the column that holds it. #}
{% macro fields_of(parent, relation, root=none) %}
    {% set fields = [] %}
    {% set everything = 'unnest(' ~ parent ~ ')' if root and target.type == 'duckdb' else parent ~ '.*' %}
    {% for row in run_query('describe select ' ~ everything ~ ' from ' ~ relation ~ ' as given').rows %}
        {% do fields.append({'name': row[0], 'sql': parent ~ '.' ~ demographics.quote_name(row[0]), 'type': row[1] | lower, 'root': root or row[0]}) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# The fields that a name may mean. `properties.url` is a column such as properties_url, or else a field inside `properties`. #}
{% macro find_field(name, fields, relation, prefers_exact) %}
    {% set found = [] %}
    {% for field in fields if modules.re.fullmatch(demographics.name_pattern(name), field.name) %}
        {% do found.append(field) %}
    {% endfor %}
    {% set first, rest = name.split('.')[0], name.split('.')[1:] %}
    {% if found or not rest or not first %}
        {{ return((prefers_exact and found | selectattr('name', 'eq', name) | list) or found) }}
    {% endif %}
    {% for parent in demographics.find_field(first, fields, relation, prefers_exact) if not parent.type.endswith(']') %}
        {% if parent.type.startswith('struct') %}
            {% set inner = demographics.fields_of(parent.sql, relation, parent.root) %}
            {% do found.extend(demographics.find_field(rest | join('.'), inner, relation, prefers_exact)) %}
        {% elif parent.type.startswith(('varchar', 'string', 'json', 'map', 'variant')) %}
            {% do found.append({'sql': demographics.json_field(parent, rest), 'type': 'string', 'root': parent.root}) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# A pattern for the spellings of a name: `User ID`, `userId` and `user_id` are one. File readers get it from here too. #}
{% macro name_pattern(name) %}
    {% set letters = modules.re.findall('[^\\W_]', name | string) %}
    {{ return('(?i)' ~ ([''] + letters + ['']) | join('[\\W_]*') if letters else modules.re.escape(name)) }}
{% endmacro %}


{# The groups of profile columns that the attributes need. #}
{% macro attribute_columns() %}
    {% set groups = [] %}
    {% for attribute in demographics.setting('attributes') or [] %}
        {% do groups.append(demographics.age_columns() if attribute == 'age_group' else [attribute]) %}
    {% endfor %}
    {{ return(groups or [['gender'] + demographics.age_columns()]) }}
{% endmacro %}
