with outcomes as (
    {{ demographics.sliced_outcomes() }}
),

-- Users whose log odds agree to three decimals are tied, and a tie counts as half. Users are ranked only
-- within their fold, since each fold has a model of its own.
levels as (
    select
        method,
        attribute,
        slice,
        class_index,
        fold,
        round(ln(probability / (1.000001 - probability)), 3) as level,
        count_if(is_true) as positives,
        count_if(not is_true) as negatives,
        count_if(is_predicted) as predicted,
        count_if(is_predicted and is_true) as hits,
        sum(negatives) over (partition by method, slice, class_index, fold order by level) - negatives / 2 as beaten,
        sum(negatives) over (partition by method, slice, class_index, fold) as rivals
    from outcomes
    group by method, attribute, slice, class_index, fold, level
),

counts as (
    select
        method,
        attribute,
        slice,
        class_index,
        sum(levels.positives) as p,
        sum(levels.negatives) as n,
        sum(levels.predicted) as predicted_total,
        sum(levels.hits) as tp,
        sum(levels.positives * levels.beaten) / nullif(sum(levels.positives * levels.rivals), 0) as auc,
        if(p + predicted_total > 0, coalesce(tp / nullif(predicted_total, 0), 0), null) as precision,
        tp / nullif(p, 0) as recall,
        2 * tp / nullif(p + predicted_total, 0) as f1
    from levels
    group by method, attribute, slice, class_index
)

-- Variances: Hanley and McNeil (1982) for AUC, Agresti and Coull for the rates, the delta method for F1.
select
    method,
    attribute,
    slice,
    class_index,
    unnest([  -- noqa: AL03
        {
            'metric': 'auc',
            'value': auc,
            'variance': auc * (1 - auc) * (1 + (p - 1) * (1 - auc) / (2 - auc) + (n - 1) * auc / (1 + auc)) / (p * n)
        },
        {
            'metric': 'precision',
            'value': precision,
            'variance': (tp + 2) * (predicted_total - tp + 2) / pow(predicted_total + 4, 3)
        },
        { 'metric': 'recall', 'value': recall, 'variance': (tp + 2) * (p - tp + 2) / pow(p + 4, 3) },
        { 'metric': 'f1', 'value': f1, 'variance': f1 * (1 - f1) * (2 - f1) / (p + predicted_total) }
    ], recursive := true)
from counts
