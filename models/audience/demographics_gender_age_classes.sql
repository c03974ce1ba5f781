-- Multiplying a user's two probabilities assumes that gender and age are independent, and they are not. `dependence` is
-- the mean error of that product on held-out users, divided by their `impurity`: the sum of p * (1 - p) over an
-- attribute's classes. A user who declared either attribute therefore gets no correction.
with heldout as (
    select
        *,
        cast(is_true as int) - probability as residual,
        sum(probability * (1 - probability)) over (partition by user_index, attribute) as impurity
    from ({{ demographics.heldout_classes() }}) as outcomes
    where attribute in ('gender', 'age_group')
),

measured as (
    select
        genders.class_index as gender_index,
        ages.class_index as age_index,
        sum(genders.weight * ages.weight * genders.residual * ages.residual) as residual,
        sqrt(sum(pow(genders.weight * ages.weight * genders.residual * ages.residual, 2))) as residual_error,
        -- Adding 20 to the count shrinks an estimate from few users towards no dependence.
        avg(genders.weight * ages.weight * genders.impurity * ages.impurity) * (count(*) + 20) + 1e-9 as impurity
    from heldout as genders
    inner join heldout as ages on genders.user_index = ages.user_index
    where genders.attribute = 'gender' and ages.attribute = 'age_group'
    group by genders.class_index, ages.class_index
    having count(*) >= {{ demographics.setting('min_labelled') }}
),

classes as (
    select * from {{ demographics.select_classes() }}
    inner join {{ ref('demographics_odds_factors') }} using (class_index)
)

select
    cast(
        (select max(class_index) from classes)
        + row_number() over (order by genders.class_index, ages.class_index) as int
    ) as class_index,
    'gender, age_group' as attribute,
    genders.class || ', ' || ages.class as class,
    -- The interval's standard error. Two impurities multiply to at most a half, hence the division by 2. Without
    -- enough held-out users, it is a quarter of the class's share.
    sqrt(
        pow(genders.share_error * ages.share, 2) + pow(ages.share_error * genders.share, 2)
        + pow(coalesce(residual_error / impurity / 2, genders.share * ages.share / 4), 2)
    ) as share_error,
    genders.is_surveyed and ages.is_surveyed as is_surveyed,
    cast(round(coalesce(residual / impurity, 0), 4) as float) as dependence
from classes as genders
cross join classes as ages
left join measured on genders.class_index = measured.gender_index and ages.class_index = measured.age_index
where genders.attribute = 'gender' and ages.attribute = 'age_group'
