{# Eq. 1 over the users of one split: a row per page, attribute and class, with the page's labelled readers. #}
{% macro page_shares(split) %}
    with labels as (
        select * from {{ ref('demographics_corpus_labels') }}
        semi join {{ ref('demographics_paper_users') }} using (user_index)
        where split = '{{ split }}'
    ),

    class_views as (
        select
            clicks.page_index,
            labels.class_index,
            count(*) as readers,
            sum(least(clicks.views, {{ demographics.setting('view_cap') }})) as views
        from {{ ref('demographics_corpus_clicks') }} as clicks
        inner join labels using (user_index)
        group by clicks.page_index, labels.class_index
    ),

    page_views as (
        select
            class_views.page_index,
            classes.attribute,
            cast(sum(class_views.readers) as int) as readers,
            sum(class_views.views) as views
        from class_views
        inner join {{ ref('demographics_classes') }} as classes using (class_index)
        group by class_views.page_index, classes.attribute
    )

    select
        page_index,
        attribute,
        class_index,
        page_views.readers,
        coalesce(class_views.views, 0) / page_views.views as share
    from page_views
    inner join {{ ref('demographics_classes') }} using (attribute)
    left join class_views using (page_index, class_index)
{% endmacro %}
