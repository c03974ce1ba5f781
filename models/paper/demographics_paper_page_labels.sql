with shares as (
    {{ demographics.page_shares('training') }}
),

pages_by_readers as (
    select
        attribute,
        readers,
        count(distinct page_index) as pages
    from shares
    group by attribute, readers
),

-- The filter relaxes until a fifth of the pages with a labelled reader pass it, or 1,000 of them.
allowed as (
    select
        attribute,
        readers
    from pages_by_readers
    qualify
        readers >= {{ demographics.setting('min_readers') }}
        or sum(pages) over (partition by attribute order by readers desc) - pages
        < least(sum(pages) over (partition by attribute) / 5, 1000)
)

select * from shares
semi join allowed using (attribute, readers)
