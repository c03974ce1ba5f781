select * from demographics__metrics
where class is null and metric in ('skill', 'micro_f1')
order by value desc, method asc
