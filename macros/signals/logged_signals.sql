{# The signals that follow from a view's time, as SQL. They are not stored, so they cover the whole history. #}
{% macro clock_signals() %}
    {% set time = demographics.site_time('viewed_at') %}
    {{ return({
        'hour': 'lpad(cast(hour(' ~ time ~ ") as string), 2, '0')",
        'weekday': 'lower(left(dayname(cast(' ~ time ~ ' as date)), 3))',
    }) }}
{% endmacro %}


{# The signals that a user agent gives: each value, and the texts that tell it. The first value that matches counts. #}
{% macro agent_signals() %}
    {{ return({
        'browser': {
            'facebook': ['FBAN', 'FBAV', 'FB_IAB'], 'instagram': ['Instagram'], 'tiktok': ['musical_ly', 'BytedanceWebview'],
            'edge': ['Edg/', 'Edge/', 'EdgA/', 'EdgiOS/'], 'opera': ['OPR/', 'Opera', 'OPT/'], 'samsung': ['SamsungBrowser'],
            'yandex': ['YaBrowser'], 'google app': [' GSA/'], 'firefox': ['Firefox/', 'FxiOS/'], 'app': ['; wv)'],
            'chrome': ['Chrome/', 'CriOS/'], 'safari': ['Safari/'], 'internet explorer': ['Trident/', 'MSIE '],
        },
        'system': {
            'android': ['Android'], 'ios': ['iPhone', 'iPad', 'iPod'], 'windows': ['Windows'], 'chromeos': ['CrOS'],
            'macos': ['Macintosh'], 'linux': ['Linux', 'X11'],
        },
    }) }}
{% endmacro %}


{# The names in `demographics_signals` that are stored with each view. #}
{% macro logged_signals() %}
    {% set names = demographics.setting('signals') if execute else [] %}
    {{ return(names | reject('in', demographics.clock_signals()) | list) }}
{% endmacro %}


{# The groups of the log's columns of which the signals need one each. #}
{% macro signal_columns() %}
    {% set groups = [['viewed_at']] if demographics.logged_signals() != demographics.setting('signals') else [] %}
    {% for name in demographics.logged_signals() %}
        {% do groups.append([name, 'user_agent'] if name in demographics.agent_signals() else [name]) %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}


{# A row of the log's signals as one text, as in `device: mobile|country: de`. #}
{% macro read_signals(log) %}
    {% set parts = [] %}
    {% for name in demographics.logged_signals() %}
        {% if name in log.columns %}
            {% set value = demographics.signal_value(demographics.column_value(log, name)) %}
        {% else %}
            {% set value = demographics.agent_signal(name, demographics.text_column(log, 'user_agent')) %}
        {% endif %}
        {% do parts.append("'" ~ name ~ ": ' || nullif(" ~ value ~ ", '')") %}
    {% endfor %}
    {{ return("nullif(concat_ws('|', " ~ parts | join(', ') ~ "), '')" if parts else 'cast(null as string)') }}
{% endmacro %}


{% macro signal_value(text) %}
    {{ return('left(replace(lower(' ~ text ~ "), '|', '/'), " ~ demographics.input_limit('signal_length') ~ ')') }}
{% endmacro %}


{# A signal's or a dimension's column as text that is safe to store. Of an address, only the host is kept. #}
{% macro column_value(input, name) %}
    {% if input.columns[name].type.startswith(('struct', 'map')) %}
        {% do demographics.stop(
            name ~ ' is a column with fields. Map it to one of them in demographics_columns, as in {' ~ input.name ~ ': {'
            ~ name ~ ': ' ~ name ~ '.category}}.'
        ) %}
    {% endif %}
    {% set address = '(?i)^(?:[a-z][a-z0-9+.-]*://(?:[^/]*@)?(?:www[.])?([^/:?#]*)|(?:www[.])?([a-z0-9.-]+[.][a-z]{2,})/).*$' %}
    {{ return(demographics.replace_all(demographics.redact(demographics.id_column(input, name)), address, '$1$2')) }}
{% endmacro %}


{% macro agent_signal(name, agent) -%}
    case
        {%- for value, marks in demographics.agent_signals()[name].items() %}
        when {{ demographics.matches(agent, demographics.any_of(marks)) }} then '{{ value }}'
        {%- endfor %}
        when {{ agent }} is not null then 'other'
    end
{%- endmacro %}


{# In a select list on demographics_page_views: a row for each of the view's signals. #}
{% macro each_signal() %}
    {% set parts = ['signals'] %}
    {% for name, value in demographics.clock_signals().items() if name in demographics.setting('signals') %}
        {% do parts.append("'" ~ name ~ ": ' || " ~ value) %}
    {% endfor %}
    {{ return(demographics.each_item(demographics.split_text("concat_ws('|', " ~ parts | join(', ') ~ ')', '|'))) }}
{% endmacro %}
