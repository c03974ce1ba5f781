{# The place of a row's `class` in `demographics_class_order`, whatever its case, or null. #}
{% macro class_place() -%}
    case
        when attribute is null then 0
        {%- for attribute, classes in (demographics.setting('class_order') if execute else {}).items() %}
        {%- for class in classes %}
        when attribute = {{ demographics.literal(attribute) }}
            and lower(class) = lower({{ demographics.composed(demographics.literal(class | string | trim)) }}) then {{ loop.index }}
        {%- endfor %}
        {%- endfor %}
    end
{%- endmacro %}


{% macro check_class_order() %}
    {% for attribute, classes in demographics.setting('class_order').items() %}
        {% if attribute not in demographics.custom_attributes() %}
            {% do demographics.stop(
                'demographics_class_order names ' ~ attribute ~ ', which is not one of your own attributes in demographics_attributes.'
            ) %}
        {% elif not demographics.is_allowed(classes, {'kind': 'list'}) or classes | map('string') | unique | list | length != classes | length %}
            {% do demographics.stop(
                'demographics_class_order must list each class of ' ~ attribute ~ ' once, as in {' ~ attribute ~ ': [low, middle, high]}.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
