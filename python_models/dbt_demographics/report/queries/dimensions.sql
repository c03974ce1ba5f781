select
    concat_ws(' ', period, day) as period_key,
    dimension,
    dimension_value as id,
    dimension_value as name,
    round(sum(total) over (partition by period, day, dimension, dimension_value, attribute)) as readers,
    false as is_guess,
    class_order,
    [round(1000 * share), round(audience_index), floor(1000 * share_lower), ceil(1000 * share_upper)] as cell
from demographics__audience
where dimension <> 'category'
