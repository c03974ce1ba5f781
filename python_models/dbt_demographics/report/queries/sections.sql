-- A name that almost nobody has seen, such as a folder of one person's pages, may be personal.
select
    period as period_key,
    '' as dimension,
    category as id,
    category as name,
    readers,
    basis = 'content' as is_guess,
    class_order,
    [round(1000 * share), round(audience_index)] as cell
from demographics__categories
where period = 'all' and readers >= 5
union all
select
    concat_ws(' ', period, day),
    '',
    dimension_value,
    dimension_value,
    round(sum(total) over (partition by period, day, dimension_value, attribute)),
    false,
    class_order,
    [round(1000 * share), round(audience_index)]
from demographics__audience
where period <> 'all' and dimension = 'category'
