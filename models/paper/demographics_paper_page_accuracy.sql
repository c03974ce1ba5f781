with answers as (
    {{ demographics.page_shares('test') }}
),

true_leaders as (
    select
        page_index,
        attribute,
        arg_min(class_index, (-share, class_index)) as class_index,
        max(share) as share
    from answers
    where readers >= {{ demographics.setting('min_readers') }}
    group by page_index, attribute
),

predicted_leaders as (
    select
        tendencies.method,
        tendencies.page_index,
        classes.attribute,
        arg_min(class_index, (-tendencies.tendency, class_index)) as class_index,
        max(tendencies.tendency) as share
    from {{ ref('demographics_paper_smoothed_tendencies') }} as tendencies
    inner join {{ ref('demographics_classes') }} as classes using (class_index)
    semi join true_leaders using (page_index)
    group by tendencies.method, tendencies.page_index, classes.attribute
)

select
    predicted.method,
    predicted.attribute,
    count(*) as pages,
    avg(cast(
        predicted.class_index = truth.class_index
        and least(floor(predicted.share * 5), 4) = least(floor(truth.share * 5), 4) as int
    )) as accuracy
from predicted_leaders as predicted
inner join true_leaders as truth on predicted.page_index = truth.page_index and predicted.attribute = truth.attribute
group by predicted.method, predicted.attribute
