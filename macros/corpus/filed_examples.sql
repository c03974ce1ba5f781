{# A query with a row per category example and path. Examples get the page indexes -1, -2, ..., which no page has. #}
{% macro filed_examples() %}
    select
        *,
        -cast(row_number() over (order by category, content) as int) as page_index
    from (
        select {{ demographics.each_item(demographics.split_text('categories', '|')) }} as category, content
        from {{ ref('demographics_category_examples') }}
        where dropped is null
    ) as paths
{% endmacro %}
