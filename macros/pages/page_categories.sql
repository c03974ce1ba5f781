{# A query for the categories of the rows of `catalog`, and their ancestors. Unless they `are_given`, they are a URL's folders. #}
{% macro page_categories(catalog, are_given) %}
    {% if are_given -%}
    with paths as (
        select
            page_key,
            {{ demographics.each_item(demographics.split_text('categories', '|')) }} as path
        from {{ catalog }}
    ),
    {%- else -%}
    with folders as (
        select
            page_key,
            {{ demographics.captured('page_id', '^(?:[^/?]*[.][^/?]*)?/([^?]*)/') }} as folder
        from {{ catalog }}
    ),

    -- Dates and ids in a path are not sections.
    paths as (
        select
            page_key,
            {{ demographics.join_text(demographics.filter_items(
                demographics.split_text('folder', '/'), 'not ' ~ demographics.matches('item', '^[0-9_-]*$|[0-9]{4}')
            ), '/') }} as path
        from folders
    ),
    {%- endif %}

    filed as (
        select distinct
            page_key,
            path
        from paths
        where path <> ''
    ),

    lineages as (
        select
            path,
            {{ demographics.path_prefixes('path') }} as category
        from (select distinct path from filed) as distinct_paths
    )

    select
        filed.page_key,
        lineages.category,
        max(lineages.category = lineages.path) as is_filed
    from filed
    inner join lineages on filed.path = lineages.path
    group by filed.page_key, lineages.category
{% endmacro %}
