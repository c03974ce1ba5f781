select
    attribute,
    method,
    is_published,
    round(max(value) filter (where metric = 'skill'), 3) as skill,
    round(max(value) filter (where metric = 'auc'), 3) as auc,
    round(max(value) filter (where metric = 'macro_f1'), 3) as macro_f1,
    round(max(value) filter (where metric = 'calibration_error'), 3) as calibration_error
from demographics__metrics
where slice = 'all' and class is null
group by attribute, method, is_published
order by attribute desc, skill desc
