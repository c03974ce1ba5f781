select
    user_key,
    page_key,
    cast(sum(views) as bigint) as views
from {{ demographics.select_counted_views() }} as counted_views
group by user_key, page_key
