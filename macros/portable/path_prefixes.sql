{# A row for a category path and for each of its ancestors. #}
{% macro path_prefixes(path) -%}
    {%- if target.type == 'spark' -%}
        explode(transform(split({{ path }}, '/'), (part, i) -> substring_index({{ path }}, '/', i + 1)))
    {%- else -%}
        unnest(list_transform(
            generate_series(1, len(split({{ path }}, '/'))), lambda depth: array_to_string(list_slice(split({{ path }}, '/'), 1, depth), '/')
        ))
    {%- endif -%}
{%- endmacro %}
