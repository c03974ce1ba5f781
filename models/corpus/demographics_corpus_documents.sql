{{ config(materialized=demographics.view()) }}

with documents as (
    select
        corpus_pages.page_index,
        {{ demographics.page_text() }} as body
    from {{ ref('demographics_catalog') }}
    inner join {{ ref('demographics_corpus_pages') }} as corpus_pages using (page_id)
    union all
    select
        page_index,
        content as body
    from ({{ demographics.filed_examples() }}) as examples
)

select
    page_index,
    {{ demographics.words('body') }} as words
from documents
