{# A query with a row per word of the text of `pages`, which are rows of the catalog. #}
{% macro page_terms(pages) -%}
    select page_key, {{ demographics.each_item(demographics.words(demographics.page_text())) }} as term from {{ pages }}
{%- endmacro %}


{#
    A query for the weights of `pages` that the model does not have, from their words and categories: page_key,
    class_index, a column per pooling, and `content`. `model` has the weights of terms and categories.
    `terms` is a query that stands in for `page_terms`.
#}
{% macro content_weights(pages, categories, model, classes, terms=none) %}
    {%- set columns = demographics.get_poolings() | map(attribute='name') | list + ['content'] %}
    with tokens as (
        {{ terms or demographics.page_terms(pages) }}
    ),

    term_counts as (
        select
            page_key,
            term,
            count(*) as occurrences
        from tokens
        group by page_key, term
    ),

    term_weights as (
        select
            term_counts.page_key,
            model.class_index,
            (1 + ln(term_counts.occurrences)) * model.idf as tfidf,
            {{ columns | join(', ') }}
        from term_counts
        inner join {{ model }} as model on term_counts.term = model.feature and model.kind = 'term'
    ),

    parts as (
        select
            page_key,
            class_index
            {%- for column in columns %},
            sum(tfidf * {{ column }}) / sqrt(sum(tfidf * tfidf)) as {{ column }}
            {%- endfor %}
        from term_weights
        group by page_key, class_index
        union all
        select
            categories.page_key,
            model.class_index,
            {{ columns | join(', ') }}
        from {{ categories }} as categories
        inner join {{ model }} as model on categories.category = model.feature and model.kind = 'category'
        where categories.page_key in (select page_key from {{ pages }})
    )

    select
        pages.page_key,
        classes.class_index
        {%- for column in columns %},
        cast(coalesce(sum(parts.{{ column }}), 0) as float) as {{ column }}
        {%- endfor %}
    from {{ pages }} as pages
    cross join {{ classes }} as classes
    left join parts on pages.page_key = parts.page_key and classes.class_index = parts.class_index
    group by pages.page_key, classes.class_index
{% endmacro %}
