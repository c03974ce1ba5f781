{%- set attributes = demographics.attributes() %}

with sums as (
    {{ demographics.reader_sums(attributes, ref('demographics_clicks'), 'page_key') }}
),

site as (
    {{ demographics.site_shares(attributes) }}
),

odds as (
    select
        page_key,
        class_index,
        site.site_share,
        {{ demographics.text_key('site.attribute') }} as attribute_key,
        sums.weight,
        sums.uses_profiles,
        sums.class_weight,
        sums.used_weight,
        {{ demographics.content_odds('site.site_share', 'weights.content') }} as odds
    from (select page_key from {{ ref('demographics_catalog') }}) as catalog
    cross join site
    left join sums using (page_key, class_index)
    left join {{ ref('demographics_page_weights') }} as weights using (page_key, class_index)
),

totals as (
    select
        page_key,
        attribute_key,
        sum(odds) as total
    from odds
    group by page_key, attribute_key
)

select
    page_key,
    class_index,
    site_share,
    {{ demographics.blended_shares('odds / total') }}
from odds
inner join totals using (page_key, attribute_key)
