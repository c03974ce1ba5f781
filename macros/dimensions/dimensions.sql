{# The names in `demographics_dimensions`. Without the var, the demo has two. #}
{% macro dimensions() %}
    {% set names = demographics.setting('dimensions') if execute else [] %}
    {{ return(names if names is not none else ['device', 'author'] if demographics.has_dimensions() else []) }}
{% endmacro %}


{# Whether there are any dimensions. Unlike `dimensions`, this can be called while dbt parses the project. #}
{% macro has_dimensions() %}
    {% set names = demographics.setting('dimensions') %}
    {{ return(demographics.shows_demo() if names is none else names != []) }}
{% endmacro %}


{# The dimensions that are read from a column, and not from a view's time. #}
{% macro column_dimensions() %}
    {{ return(demographics.dimensions() | reject('in', demographics.clock_signals()) | list) }}
{% endmacro %}


{# The dimensions that the log gives. Any other is a column of the pages. #}
{% macro logged_dimensions(log) %}
    {% set names = [] %}
    {% for name in demographics.column_dimensions() %}
        {% do names.append(name) if name in log.columns or (name in demographics.agent_signals() and 'user_agent' in log.columns) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# A row's values of these dimensions as one text, as in `device: Mobile|author: Ada Lee|author: Bo Park`. #}
{% macro read_dimensions(input, names) %}
    {% set parts = [] %}
    {% for name in names %}
        {% if name in input.columns %}
            {% set value = demographics.replace_all(demographics.column_value(input, name), ' *[|][ |]*', '|' ~ name ~ ': ') %}
        {% else %}
            {% set value = demographics.agent_signal(name, demographics.text_column(input, 'user_agent')) %}
        {% endif %}
        {% do parts.append("'" ~ name ~ ": ' || " ~ value) %}
    {% endfor %}
    {{ return("nullif(concat_ws('|', " ~ parts | join(', ') ~ "), '')" if parts else 'cast(null as string)') }}
{% endmacro %}


{# For a row of demographics_page_views: the text of its stored dimensions, and of those that its time gives. #}
{% macro view_dimensions() %}
    {% set parts = ['dimensions'] %}
    {% for name, value in demographics.clock_signals().items() if name in demographics.dimensions() %}
        {% do parts.append("'" ~ name ~ ": ' || " ~ value) %}
    {% endfor %}
    {{ return("concat_ws('|', " ~ parts | join(', ') ~ ')') }}
{% endmacro %}


{# A query with a row for each value in the column `dimensions` of `rows`, beside their `key`. Case does not tell values apart. #}
{% macro dimension_values(rows, key) -%}
    select
        {{ key }},
        {{ demographics.text_key('lower(item)') }} as value_key,
        {{ demographics.text_before('item', ':') }} as dimension,
        left(substr(item, instr(item, ':') + 2), {{ demographics.input_limit('signal_length') }}) as dimension_value
    from (select {{ key }}, {{ demographics.each_item(demographics.split_text('dimensions', '|')) }} as item from {{ rows }}) as items
    where {{ demographics.is_one_of(demographics.text_before('item', ':'), demographics.dimensions()) }} and item not like '%: '
{%- endmacro %}
