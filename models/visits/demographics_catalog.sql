with listed_pages as (
    select
        {{ demographics.text_key('page_id') }} as page_key,
        page_id,
        {{ demographics.safe_title('title') }} as title,
        content,
        categories,
        dimensions
    from {{ ref('demographics_listed_pages') }}
    where dropped is null
),

untitled as (
    select distinct page_key from {{ ref('demographics_clicks') }}
    except
    select page_key from listed_pages
    where title is not null
),

title_counts as (
    select
        page_key,
        title,
        any_value(page_id) as page_id,
        count(*) as row_count
    from {{ demographics.get_ancestor('history') }}
    semi join untitled using (page_key)
    where {{ demographics.in_window('viewed_at') }}
    group by page_key, title
),

ranked_titles as (
    select
        page_key,
        page_id,
        title,
        row_number() over (partition by page_key order by title is null asc, row_count desc, title asc) as place
    from title_counts
),

logged_pages as (
    select * from ranked_titles
    where place = 1
),

pages as (
    select
        page_key,
        coalesce(listed_pages.page_id, logged_pages.page_id) as page_id,
        coalesce(listed_pages.title, logged_pages.title) as title,
        listed_pages.content,
        listed_pages.categories,
        listed_pages.dimensions,
        listed_pages.page_id is not null as is_listed
    from listed_pages
    full outer join logged_pages using (page_key)
),

cleaned as (
    select
        *,
        {{ demographics.plain_text('content') }} as plain_content
    from pages
)

select
    page_key,
    page_id,
    {{ demographics.plain_text('title') }} as title,
    {{ demographics.within_content_limit('plain_content') }} as content,
    categories,
    is_listed,
    coalesce(length(plain_content) > {{ demographics.input_limit('content_length') }}, false) as is_cut,
    dimensions
from cleaned
