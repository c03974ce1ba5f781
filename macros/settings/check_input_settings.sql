{# Stops on input vars that have the right type, but contradict each other or cannot be meant. #}
{% macro check_input_settings() %}
    {% do demographics.check_given_inputs() %}
    {% do demographics.check_signals() %}
    {% do demographics.check_dimensions() %}
    {% do demographics.check_column_map() %}
    {% do demographics.check_label_settings() %}
    {% do demographics.check_class_order() %}
    {% do demographics.check_time_zone() %}
    {% for pattern in demographics.setting('excluded_urls') if modules.re.search('[\\^$|\\\\]|[.][*+]|^\\W*$', pattern) %}
        {% do demographics.stop(
            'demographics_excluded_urls has ' ~ tojson(pattern) ~ '. Patterns are not regular expressions: '
            ~ 'write a path such as /account, with * for any text.'
        ) %}
    {% endfor %}
    {% for category in demographics.setting('excluded_categories') if not category.strip(' /') %}
        {% do demographics.stop('demographics_excluded_categories has a blank entry. Remove it.') %}
    {% endfor %}
    {% set date_order = demographics.setting('date_order') %}
    {% set date_columns = ['viewed_at', 'birth_date', 'updated_at', 'default'] %}
    {% for column in (date_order if date_order is mapping else []) if column not in date_columns %}
        {% do demographics.stop('demographics_date_order names ' ~ column ~ '. Use ' ~ date_columns | join(', ') ~ '.') %}
    {% endfor %}
{% endmacro %}


{% macro check_time_zone() %}
    {% set zone = demographics.setting('time_zone') %}
    {% set is_known = zone == 'UTC' or (modules.re.fullmatch('[A-Za-z]+/[-+\\w/]+', zone) and run_query(
        'select ' ~ demographics.to_utc(demographics.literal('2026-01-01 00:00:00 ' ~ zone)) ~ ' is not null'
    ).rows[0][0]) %}
    {% if not is_known %}
        {% do demographics.stop('demographics_time_zone is ' ~ tojson(zone) ~ ', but must be UTC or a name such as Europe/Berlin.') %}
    {% endif %}
{% endmacro %}


{# The vars are stored and logged, so an address in one must hold no secret. The message does not repeat it. #}
{% macro check_addresses() %}
    {% for name in demographics.input_shapes() | list + ['exports', 'handoff'] %}
        {% if modules.re.match('(?i)\\s*\\w+://([^/?]*:[^?]*@|.*[?&][^=&]*(pass|secret|token|key|sig|credential)[^=&]*=)', demographics.setting(name) or '') %}
            {% do demographics.stop(
                'demographics_' ~ name ~ ' has a password or a key in its address. Take it out, and give it in the environment, '
                ~ 'as PGPASSWORD or AWS_SECRET_ACCESS_KEY, or in the profile.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro check_given_inputs() %}
    {% set given = demographics.own_inputs() %}
    {% if given and demographics.setting('demo') %}
        {% do demographics.stop(
            'demographics_demo is true, but demographics_' ~ given[0] ~ ' is set too. '
            ~ 'Demo data never mixes with your own: remove one of the two.'
        ) %}
    {% elif not given and not demographics.uses_demo() %}
        {% do demographics.stop(
            'The demographics package has no input. Set the vars demographics_page_views and demographics_profiles '
            ~ 'to a file, a ref() or a source(), or set demographics_demo: true to build the demo site.'
        ) %}
    {% endif %}
    {% for name in ['page_views', 'profiles'] if given and name not in given %}
        {% do demographics.stop(
            'demographics_' ~ given[0] ~ ' is set, but demographics_' ~ name ~ ' is not. '
            ~ 'Set it to a file, a ref() or a source(). Demo data never mixes with your own.'
        ) %}
    {% endfor %}
    {% if demographics.setting('opt_outs') == '' %}
        {% do demographics.stop('demographics_opt_outs is blank. Give it a file, a ref() or a source(), or remove it.') %}
    {% endif %}
{% endmacro %}


{% macro check_column_map() %}
    {% set shapes = demographics.input_shapes() %}
    {% for name, mapped in demographics.setting('columns').items() %}
        {% if name not in shapes or mapped is not mapping %}
            {% do demographics.stop(
                'demographics_columns has ' ~ tojson({name: mapped}) ~ ', but must look like {page_views: {user_id: visitor}}. '
                ~ 'The inputs are ' ~ shapes | join(', ') ~ '.'
            ) %}
        {% endif %}
        {% set known = demographics.column_candidates(name) %}
        {% for column in mapped if column not in known %}
            {% do demographics.stop(
                'demographics_columns maps ' ~ column ~ ' of ' ~ name ~ ', which is not one of ' ~ known | join(', ')
                ~ '. Our name goes on the left and yours on the right.'
            ) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro check_label_settings() %}
    {% set attributes = demographics.setting('attributes') %}
    {% set most = demographics.input_limit('attributes') %}
    {% if attributes is not none and not 1 <= attributes | unique | list | length == attributes | length <= most %}
        {% do demographics.stop('demographics_attributes must name 1 to ' ~ most ~ ' attributes, each once.') %}
    {% endif %}
    {% set taken = demographics.age_columns() + ['user_id', 'anonymous_id', 'updated_at', 'pages_viewed', 'read', 'within_days'] %}
    {% for name in demographics.custom_attributes() if name in taken or not modules.re.fullmatch('[a-z][a-z0-9_]*', name) %}
        {% do demographics.stop(
            'demographics_attributes has ' ~ tojson(name) ~ '. Ages are predicted as age_group. Any other attribute needs '
            ~ 'a name of its own in lower-case letters, digits and _, which demographics_columns can map to your column.'
        ) %}
    {% endfor %}

    {% set bands = demographics.setting('age_bands') %}
    {% set ages = bands | select('integer') | select('in', range(1, demographics.input_limit('age') + 1)) | unique | sort %}
    {% if not bands or bands != ages %}
        {% do demographics.stop(
            'demographics_age_bands is ' ~ tojson(bands) ~ ', but must list the first age of each group after the youngest, '
            ~ 'in rising order, such as [18, 25, 35, 50].'
        ) %}
    {% endif %}

    {% set meanings = ['female', 'male', 'other', 'undisclosed', 'unknown'] %}
    {% for written, meaning in demographics.setting('gender_values').items() if meaning not in meanings %}
        {% do demographics.stop(
            'demographics_gender_values maps ' ~ written ~ ' to ' ~ tojson(meaning) ~ '. Map each of your values to one of '
            ~ meanings | join(', ') ~ ', as in {1: male, 2: female}.'
        ) %}
    {% endfor %}
{% endmacro %}
