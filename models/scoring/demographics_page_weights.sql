{%- do demographics.after_handoff('model') %}
{%- set columns = demographics.get_poolings() | map(attribute='name') | list + ['content'] %}
-- depends_on: {{ ref('demographics_model') }}

with model as (
    select * from {{ demographics.select_model_part('weights') }}
    where kind != 'page'
),

trained as (
    select {{ demographics.text_key('page_id') }} as page_key from {{ demographics.select_model_part('pages') }}
),

known as (
    select
        {{ demographics.text_key('feature') }} as page_key,
        class_index,
        idf,
        {{ columns | join(', ') }}
    from {{ demographics.select_model_part('weights') }}
    where kind = 'page'
),

new_pages as (
    select * from {{ ref('demographics_catalog') }}
    anti join known using (page_key)
),

new_weights as (
    {{ demographics.content_weights(
        'new_pages', ref('demographics_page_categories'), 'model', demographics.select_classes()
    ) }}
),

-- A page that is new since training gets the largest idf that the model has.
rarest as (
    select max(idf) as idf from known
)

select
    page_key,
    class_index,
    idf,
    {{ columns | join(', ') }},
    true as is_new,
    true as is_young
from new_weights
cross join rarest
union all
select
    known.*,
    false as is_new,
    trained.page_key is null as is_young
from known
left join trained on known.page_key = trained.page_key
