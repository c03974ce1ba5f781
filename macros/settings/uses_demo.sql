{#
    A clone with no input var builds the demo site. A host project has to ask for it.
    Opt-outs add no data, so they may be tried on the demo. seeds/_seeds.yml, which cannot call macros, has the same rule.
#}
{% macro uses_demo() %}
    {{ return(
        not demographics.own_inputs() and (demographics.setting('demo') is true or project_name == 'demographics')
    ) }}
{% endmacro %}


{# Like `uses_demo`, but any model may call it: it does not render a `ref()` in the log's var. #}
{% macro shows_demo() %}
    {{ return(not demographics.written_location('page_views') and demographics.uses_demo()) }}
{% endmacro %}


{# The inputs with data of the user's own. #}
{% macro own_inputs() %}
    {% set names = [] %}
    {% for name in ['page_views', 'profiles', 'pages', 'category_examples'] if demographics.setting(name) %}
        {% do names.append(name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
