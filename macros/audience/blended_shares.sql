{#
    Columns for the share of a class among the readers of a page or a category, from those of `reader_sums` and an
    `estimate`, which counts as five readers.
#}
{% macro blended_shares(estimate) -%}
    (coalesce(class_weight, 0) + 5 * {{ estimate }}) / (coalesce(used_weight, 0) + 5) as share,
    case
        when coalesce(used_weight, 0) = 0 then 'content'
        when uses_profiles then 'readers'
        else 'inferred_readers'
    end as basis,
    cast(coalesce(weight, 0) as bigint) as readers
{%- endmacro %}


{# A class's odds among a page's readers, estimated from its content alone. Rounding keeps one new label from showing. #}
{% macro content_odds(site_share, content) -%}
    {{ site_share }} * exp(greatest(-3, least(3, round(coalesce({{ content }}, 0), 1))))
{%- endmacro %}


{#
    The final select of demographics__pages and demographics__categories. `shares` has the columns of
    `blended_shares`, the `key`, a `class_index` and its `site_share`. `more` names further columns to publish.
#}
{% macro published_shares(shares, key, more=[]) -%}
    select
        {{ key }},
        classes.attribute,
        classes.class,
        round(share, 6) as share,
        round(100 * share / site_share, 1) as audience_index,
        basis,
        readers,
        '{{ invocation_id }}' as build_id,
        class_index as class_order
        {%- for column in more %},
        {{ column }}
        {%- endfor %}
    from {{ shares }}
    inner join {{ demographics.select_classes() }} as classes using (class_index)
{%- endmacro %}
