select * exclude (views, model_id, build_id, first_viewed_at, last_viewed_at) from demographics__users
where pages_viewed >= 5
order by md5(user_id)
limit 10
