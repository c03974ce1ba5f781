{# The value of the var `demographics_<name>`, or its default. #}
{% macro setting(name) %}
    {{ return(var('demographics_' ~ name, demographics.setting_specs()[name].default)) }}
{% endmacro %}


{# Every var, as name: {default, kind, ...}. `check_settings` lists the kinds. #}
{% macro setting_specs() %}
    {% set memo = demographics.memo() %}
    {% if 'specs' not in memo %}
        {% do memo.update(specs=dict(demographics.input_settings(), **demographics.model_settings())) %}
    {% endif %}
    {{ return(memo.specs) }}
{% endmacro %}


{# A dict that all models of one dbt command share, for what each would otherwise work out again. #}
{% macro memo() %}
    {{ return(graph.setdefault('demographics ' ~ invocation_id, {}) if execute else {}) }}
{% endmacro %}


{# The value of every var, or of those in `names`. A per-attribute mapping keeps the defaults of the attributes that it does not name. #}
{% macro all_settings(names=none) %}
    {% set values = {} %}
    {% for name, spec in demographics.setting_specs().items() if names is none or name in names %}
        {% set value = var('demographics_' ~ name, spec.default) %}
        {% if spec.per_attribute and value is mapping and 'default' not in value %}
            {% set value = dict(spec.default if spec.default is mapping else {'default': spec.default}, **value) %}
        {% endif %}
        {% do values.update({name: value}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{#
    The settings that can affect a model's rows:
    before training, the input settings; in training, or with no `node`, those that need a retrain; after it, all of
    them. demographics_settings passes every setting to the Python models, so it records all of them.
#}
{% macro settings_of(node=none, is_recorded=false) %}
    {% if node is none or demographics.is_training(node) %}
        {% set scope = 'training' %}
    {% else %}
        {% set is_early = node.fqn[1] in ('settings', 'intake', 'history', 'visits') or node.name == 'demographics__input_report' %}
        {% set scope = 'all' if not is_early or (is_recorded and node.name == 'demographics_settings') else 'input' %}
    {% endif %}
    {% set memo = demographics.memo() %}
    {% if scope not in memo %}
        {% do memo.update({scope: demographics.settings_in(scope)}) %}
    {% endif %}
    {{ return(memo[scope]) }}
{% endmacro %}


{# The values of the `training`, the `input` or `all` settings. An input's location is given as a hash. #}
{% macro settings_in(scope) %}
    {% set specs, inputs = demographics.setting_specs(), demographics.input_shapes(with_extras=false) %}
    {% if scope == 'training' %}
        {% set names = specs.items() | rejectattr('1.retrain', 'false') | map('first') | list %}
    {% else %}
        {% set names = (specs if scope == 'all' else demographics.input_settings()) | list %}
    {% endif %}
    {% set values = demographics.all_settings(names | reject('in', inputs) | list) %}
    {% for name in names if name in inputs %}
        {% set location = demographics.written_location(name) %}
        {% do values.update({name: local_md5(location | string)[:8] if location else none}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{# An input's var, unrendered. var() would render a `ref()` in it, and dbt would then demand that model as a parent. #}
{% macro written_location(name) %}
    {% set scopes = demographics.var_scopes() | map(attribute='demographics_' ~ name) | select('defined') | list %}
    {{ return(scopes[-1] if scopes else none) }}
{% endmacro %}


{# The places where vars can be set. Later ones override earlier ones. #}
{% macro var_scopes() %}
    {% set project_vars = adapter.config.vars.to_dict() %}
    {{ return([project_vars, project_vars.get('demographics') or {}, adapter.config.cli_vars]) }}
{% endmacro %}


{# How this run's `settings_of` a node differ from stored ones, given as JSON. `names` limits it to some. #}
{% macro changed_settings(stored_json, node=none, names=none) %}
    {% set current, changes = tojson(demographics.settings_of(node)), [] %}
    {% if current != stored_json %}
        {% set stored, specs = fromjson(stored_json), demographics.setting_specs() %}
        {% for name, value in fromjson(current).items() if stored.get(name, specs[name].default) != value and (not names or name in names) %}
            {% do changes.append('demographics_' ~ name ~ (
                ' has changed' if name in demographics.input_shapes()
                else ' was ' ~ tojson(stored.get(name, specs[name].default)) ~ ' and is now ' ~ tojson(value)
            )) %}
        {% endfor %}
    {% endif %}
    {{ return(changes) }}
{% endmacro %}
