with terms as (
    select * from {{ ref('demographics_terms') }}
),

page_grades as (
    select * from {{ ref('demographics_paper_page_grades') }}
),

categories as (
    select * from {{ ref('demographics_corpus_categories') }}
),

-- Terms are selected for each attribute and, where `attribute` is null, for the category classifier.
page_classes as (
    select
        page_index,
        attribute,
        class_index
    from page_grades
    where grade >= {{ demographics.setting('min_grade') }}
    union all
    select
        page_index,
        null as attribute,
        dense_rank() over (order by min(category)) as class_index
    from categories
    where is_filed
    group by page_index
),

class_sizes as (
    select
        attribute,
        class_index,
        count(*) as in_class,
        sum(count(*)) over (partition by attribute) as pages,
        cast(row_number() over (order by attribute, class_index) as int) as class_key
    from page_classes
    group by attribute, class_index
),

page_keys as materialized (
    select
        page_classes.page_index,
        class_sizes.class_key
    from page_classes
    inner join class_sizes
        on
            page_classes.class_index = class_sizes.class_index
            and page_classes.attribute is not distinct from class_sizes.attribute
),

postings as (
    select
        term_index,
        unnest(page_indexes) as page_index
    from terms
),

cells as (
    select
        postings.term_index,
        page_keys.class_key,
        count(*) as in_both
    from postings
    inner join page_keys on postings.page_index = page_keys.page_index
    group by postings.term_index, page_keys.class_key
),

-- The mutual information of a term's presence and the class. A class without the term adds nothing to the sum.
gains as (
    select
        class_sizes.attribute,
        cells.term_index,
        cast(sum(cells.in_both) as int) as with_term,
        arg_max(class_index, in_both / in_class - 1e-12 * class_index) as leaning,
        (
            sum(
                {{ demographics.n_log_n('in_both') }}
                + {{ demographics.n_log_n('in_class - in_both') }}
                - {{ demographics.n_log_n('in_class') }}
            )
            + {{ demographics.n_log_n('pages') }}
            - {{ demographics.n_log_n('with_term') }}
            - {{ demographics.n_log_n('pages - with_term') }}
        ) / class_sizes.pages / ln(2) as bits
    from cells
    inner join class_sizes on cells.class_key = class_sizes.class_key
    group by class_sizes.attribute, cells.term_index, class_sizes.pages
)

select
    attribute,
    term_index,
    with_term as page_count,
    if(attribute is not null, leaning, null) as class_index,
    round(bits, 9) as gain
from gains
where attribute is not null or with_term > 1
qualify
    row_number() over (partition by attribute order by gain desc, term_index asc)
    <= {{ demographics.setting('top_terms') }}
