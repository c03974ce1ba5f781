{#
    Page ids of format 1 were made from URLs by fewer rules. These statements apply today's to the history and the model.
    They run once, with the first batch that passes validation, which shows whether pages are told by their URLs.
    Where several ids become one, the most read gives it its weights.
#}
{% macro migrate_page_ids() %}
    {%- set history = demographics.stored('history') %}
    {%- set marker = demographics.stored('format_1_page_ids') %}
    {%- if not marker or not demographics.delivers_urls() %}
        {{- return('drop table if exists ' ~ marker if marker else '') }}
    {%- endif %}
    {%- set pages, weights = demographics.stored('corpus_pages'), demographics.stored('model_weights') %}
    create or replace temp table demographics_renamed as
    with stored as (
        select page_id as stored_id, regexp_replace(page_id, '^/+', '/') as address
        from (select distinct page_id from {{ history }} {{ 'union select page_id from ' ~ pages if pages }})
    ),

    {{ demographics.identify_pages('stored', true, is_decoded=true) }}

    -- An id that was made from a URL has no capitals in its host.
    select stored_id as address, if(regexp_matches(stored_id, '^[^/?]*\p{Lu}'), stored_id, page_id) as page_id from identified;

    update {{ history }} as stored set page_id = renamed.page_id, changed_at = {{ demographics.started_at() }}
    from demographics_renamed as renamed
    where stored.page_id = renamed.address and renamed.page_id <> renamed.address;
    {{ demographics.update_keys(history) }}

    {%- if pages %}
    delete from demographics_renamed where address not in (
        select arg_min(address, page_index) from demographics_renamed as renamed
        inner join {{ pages }} as pages on renamed.address = pages.page_id
        group by renamed.page_id
    );
    {%- for table, column, is_page in [(demographics.stored('model_pages'), 'page_id', 'true'), (weights, 'feature', "kind = 'page'")] if table %}
    delete from {{ table }} where {{ is_page }} and {{ column }} not in (select address from demographics_renamed);
    update {{ table }} as stored set {{ column }} = renamed.page_id
    from demographics_renamed as renamed
    where {{ is_page }} and stored.{{ column }} = renamed.address and renamed.page_id <> renamed.address;
    {%- endfor %}
    {%- endif %}
    drop table demographics_renamed;
    drop table if exists {{ marker }}
{% endmacro %}


{% macro delivers_urls() %}
    {% set settings, inputs = demographics.stored('settings'), {} %}
    {% set relations = demographics.recorded_relations(settings) if settings else {} %}
    {% for name in ['page_views', 'pages'] %}
        {% set columns = demographics.match_columns(name, relations[name]).columns if name in relations else {} %}
        {% do inputs.update({name: {'given': name in relations, 'columns': columns}}) %}
    {% endfor %}
    {{ return(inputs.page_views.given and demographics.is_by_url(inputs.page_views, inputs.pages)) }}
{% endmacro %}
