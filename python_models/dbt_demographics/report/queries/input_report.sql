select * from demographics__input_report
order by input != 'page_views', input != 'profiles', input, row_count desc, reason asc
