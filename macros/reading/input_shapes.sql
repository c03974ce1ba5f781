{# The columns of each input. One of each `required` group must be there. The extras are signals and dimensions. #}
{% macro input_shapes(with_extras=true) %}
    {% set dimensions = demographics.column_dimensions() if with_extras else [] %}
    {% set extras = (demographics.logged_signals() + dimensions) | unique | list if with_extras else [] %}
    {{ return({
        'page_views': {
            'required': [['user_id', 'anonymous_id'], ['page_id', 'url']],
            'optional': ['viewed_at', 'views', 'view_id', 'title', 'user_agent', 'consent'] + extras,
        },
        'profiles': {
            'required': [['user_id']],
            'optional': ['gender'] + demographics.age_columns() + ['updated_at', 'anonymous_id']
                + demographics.custom_attributes(),
        },
        'pages': {'required': [['page_id', 'url']], 'optional': ['title', 'content', 'category'] + dimensions},
        'category_examples': {'required': [['category'], ['content']], 'optional': []},
        'opt_outs': {'required': [['user_id']], 'optional': []},
    }) }}
{% endmacro %}


{# The profile columns that give an age, the most trusted first. #}
{% macro age_columns() %}
    {{ return(['birth_date', 'age', 'birth_year', 'age_group']) }}
{% endmacro %}


{# The attributes to predict, if the profiles have them. Parsing comes before the vars are checked, so it ignores them. #}
{% macro wanted_attributes() %}
    {{ return((execute and demographics.setting('attributes')) or ['gender', 'age_group']) }}
{% endmacro %}


{% macro custom_attributes() %}
    {{ return(demographics.wanted_attributes() | reject('in', ['gender', 'age_group']) | list) }}
{% endmacro %}


{# For each column of an input, the names to look for, in order. A mapping overrides the preset. #}
{% macro column_candidates(name) %}
    {% set shape = demographics.input_shapes()[name] %}
    {% set mapped = demographics.setting('columns').get(name, {}) %}
    {% set preset = demographics.presets().get(demographics.setting('preset'), {}).get(name, {}) %}
    {% set candidates = {} %}
    {% for column in shape.required | sum(start=[]) + shape.optional + preset | list %}
        {% if column in mapped %}
            {% do candidates.update({column: [] if mapped[column] is none else [mapped[column] | string]}) %}
        {% elif column == 'page_id' and mapped.get('url') %}
            {% do candidates.update({column: []}) %}
        {% else %}
            {% do candidates.update({column: preset.get(column, [column])}) %}
        {% endif %}
    {% endfor %}
    {{ return(candidates) }}
{% endmacro %}


{# What a file reader must know of an input: the pattern of each name or its parent, and the groups of which it needs one each. #}
{% macro file_columns(name) %}
    {% set candidates, groups = {}, [] %}
    {% for column, names in demographics.column_candidates(name).items() %}
        {% do candidates.update({column: names | list}) %}
        {% for nested in names if '.' in nested.strip('.') %}
            {% do candidates[column].append(nested.split('.')[0]) %}
        {% endfor %}
    {% endfor %}
    {% for group in demographics.input_shapes()[name].required %}
        {% do groups.append(candidates.items() | selectattr(0, 'in', group) | map(attribute=1) | sum(start=[])) %}
    {% endfor %}
    {% set patterns = {} %}
    {% for candidate in candidates.values() | sum(start=[]) %}
        {% do patterns.update({candidate: demographics.name_pattern(candidate)}) %}
    {% endfor %}
    {{ return({'patterns': patterns, 'required': groups}) }}
{% endmacro %}
