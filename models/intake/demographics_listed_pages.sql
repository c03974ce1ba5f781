{#- Several models read this. Through a view, Spark would plan the rules for URLs again for each of them. #}
{{ config(materialized='demographics_view' if target.type == 'duckdb' else 'table') }}
{%- set pages = demographics.read_input('pages') %}
{%- set key = demographics.page_key(pages) %}
{%- set logged = demographics.logged_dimensions(demographics.read_input('page_views')) %}
{%- set dimensions = demographics.column_dimensions() | select('in', pages.columns) | reject('in', logged) | list %}

with page_rows as (
    select
        {{ demographics.id_column(pages, key.column) }} as address,
        {{ demographics.is_excluded_url(demographics.text_column(pages, 'url')) }} as has_excluded_url,
        {{ demographics.text_column(pages, 'title') }} as title,
        {{ demographics.text_column(pages, 'content') }} as content,
        {{ demographics.text_column(pages, 'category') }} as category,
        {{ demographics.read_dimensions(pages, dimensions) }} as dimensions
    from {{ pages.relation }} as given
),

{{ demographics.identify_pages('page_rows', key.is_url) }},

filed as (
    select
        *,
        {{ demographics.category_paths('category') }} as categories
    from identified
)

select
    page_id,
    max(title) as title,
    max(content) as content,
    {{ demographics.join_text('array_agg(categories)', '|') }} as categories,
    {{ demographics.sorted_list('dimensions', '|') }} as dimensions,
    max(case
        when address is null then 'blank page'
        when length(page_id) > {{ demographics.input_limit('page_id_length') }} then 'page id too long'
        when has_excluded_url or {{ demographics.is_excluded_url('page_id') }} then 'excluded page'
        when {{ demographics.is_excluded_category('categories') }} then 'excluded page'
    end) as dropped,
    count(*) as row_count
from filed
group by page_id
