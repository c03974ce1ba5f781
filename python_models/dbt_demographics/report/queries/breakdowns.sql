-- The view `cells` as a row per name, the most read first, for as many as the budget of bytes allows.
with named as (
    select
        period_key,
        dimension,
        id,
        min(name) as name,
        cast(max(readers) as bigint) as readers,
        bool_or(is_guess) as is_guess,
        list(cast(list_prepend(class_order, cell) as int[])) as cells,
        strlen(min(name)) + 16 + 5 * sum(len(cell)) as bytes
    from cells
    where list_contains($periods, period_key)
    group by period_key, dimension, id
)

select * exclude (id, bytes), count(*) over (partition by period_key, dimension) as size
from named
qualify
    sum(bytes) over (partition by period_key, dimension order by readers desc, name asc, id asc)
    <= $budget / count(distinct dimension) over () * if(period_key = 'all', 1, 2 / len($periods)) / 3
order by period_key, dimension, readers desc, name asc, id asc
