with outcomes as (
    {{ demographics.sliced_outcomes() }}
),

confidence_bins as (
    select
        method,
        attribute,
        slice,
        abs(sum(cast(is_true as int) - probability)) as miss,
        count(*) as users,
        sum(probability * (1 - probability)) as spread
    from outcomes
    where is_predicted
    group by method, attribute, slice, least(floor(probability * 10), 9)
),

calibration as (
    select
        method,
        attribute,
        slice,
        sum(miss) / sum(users) as ece,
        sum(spread) / pow(sum(users), 2) as ece_variance
    from confidence_bins
    group by method, attribute, slice
),

losses as (
    select
        method,
        attribute,
        slice,
        is_predicted,
        -ln(greatest(probability, 1e-9)) as loss,
        -ln(prior) as prior_loss
    from outcomes
    where is_true
),

means as (
    select
        method,
        attribute,
        slice,
        count(*) as users,
        avg(cast(is_predicted as int)) as accuracy,
        avg(loss) as log_loss,
        var_pop(loss) as loss_variance,
        log_loss / avg(prior_loss) as ratio,
        (loss_variance - 2 * ratio * covar_pop(loss, prior_loss) + ratio * ratio * var_pop(prior_loss))
        / pow(avg(prior_loss), 2) as ratio_variance
    from losses
    group by method, attribute, slice
)

select
    method,
    attribute,
    slice,
    users,
    unnest([  -- noqa: AL03
        { 'metric': 'micro_f1', 'value': accuracy, 'variance': accuracy * (1 - accuracy) / users },
        { 'metric': 'log_loss', 'value': log_loss, 'variance': loss_variance / users },
        { 'metric': 'skill', 'value': 1 - ratio, 'variance': ratio_variance / users },
        { 'metric': 'calibration_error', 'value': ece, 'variance': ece_variance }
    ], recursive := true)
from means
inner join calibration using (method, attribute, slice)
