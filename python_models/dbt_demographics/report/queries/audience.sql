select *, concat_ws(' ', period, day) as period_key from demographics__audience
where period != 'day' and dimension is null
order by period, day desc, attribute != 'gender', attribute != 'age_group', class_order
