select * from demographics__top_terms
where place <= 10
qualify method = max(method) over (partition by attribute, class)
order by place
