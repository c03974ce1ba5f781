with clicks as (
    select * from {{ demographics.get_ancestor('clicks') }}
),

corpus_users as (
    select * from {{ ref('demographics_corpus_users') }}
),

corpus_pages as (
    select * from {{ ref('demographics_corpus_pages') }}
)

select
    corpus_users.user_index,
    corpus_pages.page_index,
    cast(least(clicks.views, 1000000000) as int) as views
from clicks
inner join corpus_users on clicks.user_key = {{ demographics.text_key('corpus_users.user_id') }}
inner join corpus_pages on clicks.page_key = {{ demographics.text_key('corpus_pages.page_id') }}
