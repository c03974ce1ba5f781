with page_labels as (
    select * from {{ ref('demographics_paper_page_labels') }}
),

priors as (
    select * from {{ ref('demographics_priors') }}
),

lifts as (
    select
        page_labels.page_index,
        page_labels.attribute,
        page_labels.class_index,
        page_labels.share / priors.prior as lift
    from page_labels
    inner join priors on page_labels.class_index = priors.class_index
    where priors.training_labels > 0
)

select
    page_index,
    attribute,
    round(stddev_pop(lift) / avg(lift), 9) as grade,
    arg_min(class_index, (-lift, class_index)) as class_index
from lifts
group by page_index, attribute
