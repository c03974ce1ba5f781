select
    avg(cast(pages_viewed = 1 as int)) as one_page_share,
    (select arg_max(labelled_users, trained_at) from demographics__models) as labelled,
    (select max(trained_at) from demographics__models) as trained_at,
    (select min(day) from demographics__audience where period = 'day') as first_day,
    (select max(day) from demographics__audience where period = 'day') as last_day,
    (select bool_or(needs_retraining) from demographics__drift) as needs_retraining,
    (select max(minors) from demographics__segments) as minors
from demographics__users
