with classes as (
    select distinct attribute, class, class_order from demographics__audience
)

select
    confusion.*,
    coalesce(users / nullif(sum(users) over (partition by confusion.attribute, true_class), 0), 0) as share
from demographics__confusion as confusion
semi join (select * from demographics__metrics where is_published) as published using (method, attribute)
inner join classes as truth on confusion.attribute = truth.attribute and true_class = truth.class
inner join classes as guess on confusion.attribute = guess.attribute and predicted_class = guess.class
order by truth.class_order, guess.class_order
