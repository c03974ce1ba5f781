{%- set are_given = 'category' in demographics.read_input('pages').columns %}

{{ demographics.page_categories(ref('demographics_catalog'), are_given) }}
