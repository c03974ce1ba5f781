-- A title that almost nobody has seen may be personal, and an address more so.
with most_read as (
    select page_id, coalesce(title, page_id) as name
    from (select page_id, max(readers) as readers from demographics__pages where readers >= 5 group by page_id)
    left join demographics__page_titles using (page_id)
    where title is not null or readers >= 20
    order by readers desc, page_id asc
    limit 5000
)

select
    'all' as period_key,
    '' as dimension,
    page_id as id,
    name,
    readers,
    basis = 'content' as is_guess,
    class_order,
    [round(1000 * share), round(audience_index)] as cell
from demographics__pages
inner join most_read using (page_id)
