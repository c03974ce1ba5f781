{# A column of an input as trimmed text: null if absent, blank or one of `missing`. A number such as 7.0 is 7. #}
{% macro text_column(input, column, missing=[]) %}
    {% set found = input.columns.get(column) %}
    {% if not found %}
        {{ return('cast(null as string)') }}
    {% endif %}
    {% set text = 'cast(' ~ found.sql ~ ' as string)' %}
    {% if found.type.endswith(']') or found.type.startswith('array') %}
        {% set text = demographics.join_text(found.sql, '|') %}
    {% elif modules.re.match('double|float|decimal', found.type) %}
        {% set whole = 'try_cast(' ~ found.sql ~ ' as bigint)' %}
        {% set text = 'if(' ~ whole ~ ' = ' ~ found.sql ~ ', cast(' ~ whole ~ ' as string), ' ~ text ~ ')' %}
        {% if column in ('user_id', 'anonymous_id') and not found.type.startswith('decimal') %}
            {# A float that is too large to be exact is written as a spreadsheet would, and so refused. #}
            {% set exact = 2 ** (53 if found.type == 'double' else 24) %}
            {% set text = 'if(abs(' ~ found.sql ~ ') between ' ~ exact ~ " and 1e38, printf('%E', " ~ found.sql ~ '), ' ~ text ~ ')' %}
        {% endif %}
    {% endif %}

    {# Trimming is slow, so rows that cheap comparisons show to be clean skip it. #}
    {% set is_clean = [text ~ " between '!' and '~'", text ~ " not like '% '", text ~ " not like '%\xa0'"] %}
    {% for word in missing %}
        {% do is_clean.append(text ~ ' <> ' ~ demographics.literal(word)) %}
    {% endfor %}
    {% set trimmed = "trim(both ' \xa0' from " ~ text ~ ')' %}
    {% set is_missing = demographics.matches(trimmed, '^(' ~ demographics.any_of([''] + missing) ~ ')$') %}
    {{ return('case when ' ~ is_clean | join(' and ') ~ ' then ' ~ text ~ ' when not ' ~ is_missing ~ ' then ' ~ trimmed ~ ' end') }}
{% endmacro %}


{# An id as text. Words such as `null` and `undefined` become null, or they would count as one very busy visitor. #}
{% macro id_column(input, column) %}
    {% set missing = ['NULL', 'null', 'None', 'NaN', 'nan', 'N/A', 'n/a', '#N/A', '\\N', 'undefined', '(not set)'] %}
    {{ return(demographics.text_column(input, column, missing)) }}
{% endmacro %}


{# A column of times: a UTC timestamp if it is typed as one, or else text for `with_time`. #}
{% macro time_column(input, column) %}
    {% set found = input.columns.get(column) %}
    {% if not found %}
        {{ return('cast(null as timestamp)') }}
    {% elif 'time zone' in found.type or (found.type == 'timestamp' and target.type == 'spark') %}
        {{ return(demographics.to_utc(found.sql)) }}
    {% elif found.type.startswith(('timestamp', 'date')) %}
        {% set time = 'cast(' ~ found.sql ~ ' as timestamp)' %}
        {{ return(time if found.is_utc else demographics.from_site_time(time)) }}
    {% endif %}
    {{ return(demographics.id_column(input, column)) }}
{% endmacro %}


{# A query for `rows` with `column`: the UTC timestamp for `written`, which `time_column` gave, or null if that is unreadable. #}
{% macro with_time(rows, written, input, column) %}
    {% set found = input.columns.get(column) %}
    {% if not found or found.type.startswith(('timestamp', 'date')) %}
        {{ return('select *, ' ~ written ~ ' as ' ~ column ~ ' from ' ~ rows) }}
    {% endif %}
    {{ return(demographics.parsed_times(rows, written, column, demographics.date_order(input, column), found.is_utc)) }}
{% endmacro %}


{# The number in the text `written`, or null. A count is whole, so 1,200 and 1.200 in a text column are both 1200. #}
{% macro read_count(written, input, column) %}
    {% if input.columns.get(column, {}).type in ('varchar', 'string') %}
        {% set is_grouped = demographics.is_grouped_number(written) %}
        {% set written = 'case when ' ~ is_grouped ~ ' then ' ~ demographics.replace_all(written, '[^0-9]', '')
            ~ ' when ' ~ written ~ " > '~' then " ~ demographics.narrowed(written) ~ ' else ' ~ written ~ ' end' %}
    {% endif %}
    {{ return('try_cast(' ~ written ~ ' as double)') }}
{% endmacro %}


{# True for a whole number with thousands separators. #}
{% macro is_grouped_number(text) %}
    {{ return(demographics.matches(text, "^[1-9][0-9]{0,2}([,.' \xa0\u202f][0-9]{3})+$")) }}
{% endmacro %}


{# The first group of a regular expression, or blank text. #}
{% macro captured(text, pattern, group=1) %}
    {{ return('regexp_extract(' ~ text ~ ', ' ~ demographics.literal(pattern) ~ ', ' ~ group ~ ')') }}
{% endmacro %}
