{% call demographics.store_model_part() %}
select page_id from {{ ref('demographics_corpus_pages') }}
where readers > 0
{% endcall %}
