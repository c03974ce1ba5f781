{#- These queries read the scorer's own small tables, in which a page's id is its `page_key`. #}
{%- set log, pages = demographics.read_input('page_views'), demographics.read_input('pages') %}
{%- set attributes = demographics.attributes() %}
{%- set page_ids %}
    with {{ demographics.identify_pages('addresses', demographics.page_key(log).is_url) }}
    select {{ demographics.without_parameters('page_id', demographics.get_tracking_parameters()) }}, md5(page_id) from identified
    where not ({{ demographics.is_excluded_url('address') }} or {{ demographics.is_excluded_url('page_id') }})
{%- endset %}
{%- set cleaned %}
    select
        page_id as page_key,
        page_id,
        {{ demographics.plain_text('title') }} as title,
        {{ demographics.plain_text('content') }} as content,
        {{ demographics.category_paths('category') }} as categories
    from written_pages
{%- endset %}
{%- set draft %}
    with odds as (
        select class_index, classes.attribute, {{ demographics.content_odds('classes.site_share', 'weights.content') }} as odds
        from classes
        inner join weights using (class_index)
    )
    select round(odds / sum(odds) over (partition by attribute), 6) from odds
    order by class_index
{%- endset %}
{%- set signals = (
    "select 1 as user_key, name || ': ' || " ~ demographics.signal_value('value') ~ ' as signal, cast(1 as float) as share from signals',
    'select feature as signal, class_index, plain as weight from model'
) if demographics.uses_signals() else none %}
{%- set visitor %}
    with scores as (
        {{ demographics.score(attributes, 'clicks', 'weights', 'head', user='user_key', page='page_key', signals=signals) }}
    ),
    odds as (
        select {% for index in attributes | sum('indexes', []) %}p_{{ index }} * factor_{{ index }} as odds_{{ index }}, {% endfor %}
        from scores
        cross join (select {{ demographics.as_columns(attributes, 'odds_factor', 'factor') }} from classes)
    )
    select {{ demographics.class_columns(attributes, 'p') | join(', ') }} from ({{ demographics.normalised(attributes, 'odds') }})
{%- endset %}
{%- set queries = {
    'page_ids': page_ids,
    'cleaned': cleaned,
    'categories': demographics.page_categories('pages', 'category' in pages.columns),
    'terms': demographics.page_terms('pages'),
    'stored_weights': demographics.scoring_weights().replace(adapter.quote(this.database) ~ '.', ''),
    'new_weights': demographics.content_weights('pages', 'categories', 'model', 'classes', 'select * from terms'),
    'draft': draft,
    'visitor': visitor,
} %}

select
    'excluded' as kind,
    md5(page_id) as feature,
    cast(null as string) as query
from ({{ demographics.excluded_page_ids() }}) as excluded_pages
{%- for name, query in queries.items() %}
union all
select
    'query' as kind,
    '{{ name }}' as feature,
    {{ demographics.literal(query) }} as query
{%- endfor %}
