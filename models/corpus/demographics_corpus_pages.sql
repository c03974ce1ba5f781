with catalog as (
    select
        page_key,
        page_id
    from {{ ref('demographics_catalog') }}
),

clicks as (
    select * from {{ demographics.get_ancestor('clicks') }}
),

corpus_users as (
    select * from {{ ref('demographics_corpus_users') }}
),

readership as (
    select
        clicks.page_key,
        count(*) as readers
    from clicks
    inner join corpus_users on clicks.user_key = {{ demographics.text_key('corpus_users.user_id') }}
    group by clicks.page_key
),

most_read as (
    select
        catalog.page_id,
        coalesce(readership.readers, 0) as readers,
        md5(catalog.page_id) as id_hash
    from catalog
    left join readership on catalog.page_key = readership.page_key
    order by readers desc, id_hash asc
    limit {{ demographics.setting('corpus_pages') }}
)

-- The most read pages come first, which keeps the busy rows of a matrix together in memory.
select
    cast(row_number() over (order by readers desc, id_hash asc) - 1 as int) as page_index,
    page_id,
    readers
from most_read
