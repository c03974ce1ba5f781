-- The files of synthetic.py, from its arrays `people`, `events` and `articles`.
create macro account_of(person) as 'u' || (100000000 + person);
create macro path_of(page) as if(page = 0, '/', '/s' || page % 1000 // 100 || '/article-' || page);
create macro time_of(second) as timestamp '2026-03-02' + to_seconds(second);

create view truth as
select account_of(person) as user_id, if(is_male, 'male', 'female') as gender, age, is_labelled from people;

create view profiles as
select user_id, gender, age from truth where is_labelled;

create view paper_pages as
select
    path_of(page) as page_id,
    array_to_string(words[:8], ' ') as title,
    array_to_string(words[9:], ' ') as content,
    if(hash(page) % 4 = 0, format('s{}/m{}/t{}', page % 1000 // 100, page % 1000 // 10, page % 1000), null) as category
from articles;

create view site_pages as
select 'https://www.example.com' || page_id as url, title, content, category from paper_pages;

create view paper_views as
select account_of(person) as user_id, path_of(page) as page_id, time_of(second) as viewed_at
from (from events order by second);

create view site_views as
select
    to_hex(hash(person, page, second)) as view_id,
    if(is_labelled and second % 10 < 7, account_of(person), null) as user_id,
    'c' || to_hex(hash(person)) as anonymous_id,
    'https://www.example.com' || path_of(page) || case second % 7
        when 0 then '?utm_source=newsletter&utm_campaign=day' || second // 86400
        when 1 then '?fbclid=' || to_hex(hash(second, person))
        else ''
    end as url,
    time_of(second) as viewed_at,
    if(person % 1000 = 7, 'Mozilla/5.0 (compatible; Googlebot/2.1)', 'Mozilla/5.0 Firefox/' || 100 + person % 40) as user_agent
from (from events order by second);
