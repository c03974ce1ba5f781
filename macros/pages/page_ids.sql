{#
    Which column of an input names its pages, and whether that is a URL to make canonical.
    `page_id` is preferred, unless the other input could only be joined by URL.
#}
{% macro page_key(input) %}
    {% set log = input if input.name == 'page_views' else demographics.read_input('page_views') %}
    {% set pages = input if input.name == 'pages' else demographics.read_input('pages') %}
    {% set is_url = demographics.is_by_url(log, pages) or 'page_id' not in input.columns %}
    {{ return({'column': 'url' if is_url and 'url' in input.columns else 'page_id', 'is_url': is_url and input.given}) }}
{% endmacro %}


{% macro is_by_url(log, pages) %}
    {{ return('page_id' not in log.columns or ('url' in log.columns and pages.given and 'page_id' not in pages.columns)) }}
{% endmacro %}


{#
    CTEs that add `page_id` to the rows of `source`, from their `address`. The last one is `identified`.
    Each costly step is behind a cheap test, which most rows fail.
#}
{% macro identify_pages(source, is_url, is_decoded=false) -%}
{%- if not is_url -%}
identified as (
    select *, {{ demographics.redact('address', only_urls=true) }} as page_id
    from {{ source }}
)
{%- else -%}
{%- set patterns = demographics.url_patterns() -%}
{%- set hash_route = '^([^?#]*?)/?(?:[?]([^#]*))?#(?:!/?|/)([^?#]*)[?]?([^#]*).*$' -%}
{%- set drupal_route = '^([^?#]*?)/?(?:index[.]php)?[?](?:([^#]*)&)?q=/?((?:node|taxonomy|content|forum|blog|book|comment)(?:/|%2[Ff])[^&#]+)&?' -%}
{%- set translated = demographics.captured('written_place', '(?i)^([^/]*)[.]translate[.]goog(/|$)') -%}
{%- set place = namespace(sql='if(' ~ translated ~ " = '', written_place, replace(replace(" ~ translated
    ~ ", '-', '.'), '..', '-') || " ~ demographics.captured('written_place', '(/.*)') ~ ')') -%}
{%- for pattern, replacement in demographics.url_mirrors() -%}
    {%- set place.sql = demographics.replace_all(place.sql, pattern, replacement) -%}
{%- endfor -%}
-- A route in the fragment or in `q` becomes part of the path.
routed as (
    select
        *,
        case
            when {{ not is_decoded }} and contains(address, '#') and {{ demographics.matches('address', hash_route) }}
                then {{ demographics.replace_all('address', hash_route, '$1/$3?$2&$4') }}
            when contains(address, 'q=') and {{ demographics.matches('address', drupal_route) }}
                then {{ demographics.text_before(demographics.replace_all('address', drupal_route, '$1/$3?$2&'), '#') }}
            when {{ not is_decoded }} and contains(address, '#') then {{ demographics.text_before('address', '#') }}
            else address
        end as link
    from {{ source }}
),

split_links as (
    select
        *,
        if(contains(link, '?'), substr(link, 1, instr(link, '?') - 1), link) as base,
        if(contains(link, '?'), substr(link, instr(link, '?') + 1), '') as url_query
    from routed
),

without_scheme as (
    select
        *,
        case
            when base like 'https://www.%' and not contains(base, '@') then substr(base, 13)
            else {{ demographics.replace_all('base', patterns.scheme, '') }}
        end as written_place
    from split_links
),

screened as (
    select *, {{ demographics.matches('written_place', patterns.unusual) }} as is_unusual
    from without_scheme
),

unmirrored as (
    select *, if(is_unusual, {{ place.sql }}, written_place) as host_and_path
    from screened
),

url_parts as (
    select
        *,
        lower({{ demographics.text_before('host_and_path', '/') }}) as url_host,
        if(contains(host_and_path, '/'), substr(host_and_path, instr(host_and_path, '/')), '') as url_path,
        if(is_unusual, {{ demographics.matches('host_and_path', patterns.private_path) }}, false) as is_private
    from unmirrored
),

decoded as (
    select
        *,
        case
            when is_private then {{ demographics.replace_all('url_path', patterns.private_path, '/$1$2$3') }}
            when {{ not is_decoded }} and contains(url_path, '%') then coalesce({{ demographics.percent_decode('url_path') }}, url_path)
            else url_path
        end as decoded_path,
        case
            when url_query = '' or is_private or {{ demographics.matches('url_query', patterns.only_campaign) }} then ''
            else {{ demographics.join_text('array_sort(' ~ demographics.filter_items(
                demographics.split_text('url_query', '&'), demographics.identifies_page('item')
            ) ~ ')', '&') }}
        end as kept_query
    from url_parts
),

cleaned as (
    select
        *,
        {% if demographics.setting('ignore_hosts') -%}
        ''
        {%- else -%}
        if(contains(url_host, ':'), {{ demographics.replace_all('url_host', ':(80|443)$', '') }}, url_host)
        {%- endif %} || {{ demographics.redact(demographics.text_before('decoded_path', ';jsessionid=')) }} as page_path
    from decoded
),

identified as (
    select
        *,
        case
            when page_path in ('', '/') then '/'
            when page_path like '%/' then trim(trailing '/' from page_path)
            else page_path
        end || if(kept_query <> '', '?' || kept_query, '') as page_id
    from cleaned
)
{%- endif -%}
{%- endmacro %}


{# True for a query parameter, `name=value`, that tells one page from another and says nothing about the visitor. #}
{% macro identifies_page(parameter) -%}
    {%- set patterns = demographics.url_patterns() -%}
    {%- set listed = demographics.setting('url_parameters') if execute else none -%}
    not {{ demographics.matches(parameter, '@|%(25)?40|eyJ|^$|=$') }}
    {% if listed is not none -%}
    and {{ demographics.matches(parameter, '(?i)^(' ~ demographics.any_of(listed) ~ ')=') }}
    {%- else -%}
    and length({{ parameter }}) <= 200
    and not {{ demographics.matches(parameter, patterns.dropped_parameter) }}
    and (
        {{ demographics.matches(parameter, patterns.id_parameter) }}
        or not {{ demographics.matches(parameter, patterns.opaque) }}
        or not {{ demographics.matches(parameter, '[0-9]') }}
    )
    {%- endif %}
{%- endmacro %}


{# Text with e-mail addresses and the values of secret URL parameters replaced. Most rows run no regular expression. #}
{% macro redact(text, only_urls=false) -%}
    {%- set patterns = demographics.url_patterns() -%}
    {%- set without_secrets = demographics.replace_all(text, patterns.secret_value, '$1redacted') -%}
    if(
        (contains({{ text }}, '@') or contains({{ text }}, '=') or contains({{ text }}, '%') or contains({{ text }}, 'eyJ'))
        {%- if only_urls %} and {{ demographics.matches(text, '[/?]') }}{% endif %},
        {{ demographics.replace_all(without_secrets, patterns.email ~ '|' ~ patterns.web_token, 'redacted') }},
        {{ text }}
    )
{%- endmacro %}


{# A title that is safe to store. A page that has none is often logged with its own URL, which is not kept. #}
{% macro safe_title(title) -%}
    {%- set without_query = demographics.replace_all(title, '[?#][^ =]+=[^ ]*', '') -%}
    {%- set is_url = demographics.matches(title, '(?i)^(https?://|[a-z0-9.-]+[.][a-z]{2,}/|/)[^ ]*$') -%}
    left(
        case
            when contains({{ title }}, '/') and {{ is_url }} then null
            when contains({{ title }}, '=') then {{ demographics.redact(without_query) }}
            else {{ demographics.redact(title) }}
        end,
        {{ demographics.input_limit('title_length') }}
    )
{%- endmacro %}
