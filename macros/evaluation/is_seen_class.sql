{#
    False for a class that a fit has never seen. A custom attribute's classes come from all profiles, so a class may
    occur only among held-out users. `attribute` is the SQL that identifies the class's attribute.
#}
{% macro is_seen_class(label_count, attribute) -%}
    (
        {{ label_count }} > 0
        or attribute in ('gender', 'age_group')
        or sum({{ label_count }}) over (partition by {{ attribute }}) = 0
    )
{%- endmacro %}
