{# The names of the learnt tracking parameters. None apply while demographics_url_parameters lists the ones to keep. #}
{% macro get_tracking_parameters() %}
    {% set applies = demographics.is_building() and demographics.setting('url_parameters') is none %}
    {% set query = 'select name from ' ~ demographics.get_ancestor('tracking_parameters') ~ ' order by name' %}
    {{ return(demographics.ask(query) | map(attribute=0) | list if applies else []) }}
{% endmacro %}


{#
    The page id of a batch's row, if it has a query. Parameters that occur in a listed page's id are left out, since
    they are not tracking parameters.
#}
{% macro doubtful_id(log) %}
    {% set listed = "(select page_id, '' as account_id, '' as anonymous_id from " ~ ref('demographics_listed_pages') ~ ')' %}
    {% set is_url = demographics.page_key(log).is_url %}
    {% set query = 'select distinct name from (' ~ demographics.select_parameter_values(listed) ~ ') as parameters' %}
    {% set names = run_query(query).rows | map(attribute=0) | list if is_url and demographics.is_building() else [] %}
    {{ return(
        "if(dropped is null and contains(page_id, '?'), " ~ demographics.without_parameters('page_id', names) ~ ', null)'
        if is_url else 'cast(null as string)'
    ) }}
{% endmacro %}


{# A query with a row per parameter and value in the page ids of `events`. #}
{% macro select_parameter_values(events) %}
    select name, value, min(path) as path, min(visitor) as visitor, min(visitor) <> max(last_visitor) as is_repeated
    from (
        select *, {{ demographics.text_before('parameter', '=') }} as name, substr(parameter, instr(parameter, '=') + 1) as value
        from (
            select
                {{ demographics.text_before('page_id', '?') }} as path,
                visitor,
                last_visitor,
                {{ demographics.each_item(demographics.split_text("substr(page_id, instr(page_id, '?') + 1)", '&')) }} as parameter
            from (
                select page_id, min(coalesce(account_id, anonymous_id)) as visitor, max(coalesce(account_id, anonymous_id)) as last_visitor
                from {{ events }} as events
                where contains(page_id, '?')
                group by page_id
            ) as pages
        ) as parameters
        where contains(parameter, '=') and not {{ demographics.matches('parameter', demographics.url_patterns().page_parameter) }}
    ) as parameters
    group by name, value
{% endmacro %}


{# A page id without the parameters of these names. #}
{% macro without_parameters(page_id, names) %}
    {% if not names %}
        {{ return(page_id) }}
    {% endif %}
    {% set parameters = demographics.split_text('substr(' ~ page_id ~ ', instr(' ~ page_id ~ ", '?') + 1)", '&') %}
    {% set kept = demographics.filter_items(parameters, 'not ' ~ demographics.is_one_of(demographics.text_before('item', '='), names)) %}
    {{ return(
        'if(contains(' ~ page_id ~ ", '?'), concat_ws('?', " ~ demographics.text_before(page_id, '?') ~ ', nullif('
        ~ demographics.join_text(kept, '&') ~ ", '')), " ~ page_id ~ ')'
    ) }}
{% endmacro %}


{# A post-hook of demographics_tracking_parameters. #}
{% macro log_tracking_parameters() %}
    {% call demographics.announce() %}
        select 'no two visitors share a value of the URL parameter ' || name || ', so it is left out of page ids from now on.'
        from {{ this }} where build_id = '{{ invocation_id }}'
    {% endcall %}
{% endmacro %}
