{# Stops unless the `names` in the var `demographics_<kind>s` can be columns beside our own, in the log and in `inputs`. #}
{% macro check_extra_columns(kind, names, hint, inputs=[]) %}
    {% set variable, most = 'demographics_' ~ kind ~ 's', demographics.input_limit(kind ~ 's') %}
    {% if not names | unique | list | length == names | length <= most %}
        {% do demographics.stop(variable ~ ' must name at most ' ~ most ~ ' ' ~ kind ~ 's, each once.') %}
    {% endif %}
    {% set shapes = demographics.input_shapes(with_extras=false) %}
    {% set taken = shapes.page_views.required | sum(start=['event_name']) + shapes.page_views.optional %}
    {% for input in inputs %}
        {% do taken.extend(shapes[input].optional) %}
    {% endfor %}
    {% for name in names if name in taken or not modules.re.fullmatch('[a-z][a-z0-9_]*', name) %}
        {% do demographics.stop(
            variable ~ ' has ' ~ tojson(name) ~ '. A ' ~ kind ~ ' needs a name of its own in lower-case letters, digits '
            ~ 'and _, which demographics_columns can map to your column. ' ~ hint
        ) %}
    {% endfor %}
{% endmacro %}
