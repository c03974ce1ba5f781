{# True for a URL or page id at or under an excluded pattern, or with an excluded category as a folder of its path. #}
{% macro is_excluded_url(url) %}
    {% set patterns = [] %}
    {% for written in (demographics.setting('excluded_urls') + demographics.excluded_categories() if execute else []) %}
        {% set pattern = modules.re.sub(demographics.url_patterns().scheme ~ '|/[*]?$', '', written.strip().lower()) %}
        {% set start = '^([a-z]+://)?[^/]*' if pattern.startswith('/') else '(^|/)(www[.])?' %}
        {% do patterns.append(start ~ demographics.any_of([pattern]).replace('\\*', '.*') ~ '([/?&#]|$)') %}
    {% endfor %}
    {{ return(demographics.matches('lower(' ~ url ~ ')', patterns | join('|')) if patterns else 'false') }}
{% endmacro %}


{# True if one of the categories, joined by |, is or lies under an excluded one. #}
{% macro is_excluded_category(categories) %}
    {% set excluded = demographics.excluded_categories() %}
    {% set pattern = '(^|[/|])(' ~ demographics.any_of(excluded) ~ ')([/|]|$)' %}
    {{ return(demographics.matches('lower(' ~ categories ~ ')', pattern) if excluded else 'false') }}
{% endmacro %}


{% macro excluded_categories() %}
    {% set paths = [] %}
    {% for category in (demographics.setting('excluded_categories') if execute else []) %}
        {% do paths.append(demographics.category_path(category).lower()) %}
    {% endfor %}
    {{ return(paths) }}
{% endmacro %}


{# A category as a var names it, written as the tables do. #}
{% macro category_path(category) %}
    {{ return(modules.re.sub('\\s*/\\s*|\\s+>\\s+', '/', category).strip(' /')) }}
{% endmacro %}


{% macro has_exclusions() %}
    {{ return(demographics.setting('excluded_categories') or demographics.setting('excluded_urls')) }}
{% endmacro %}


{# A query for the listed pages that are excluded, by their URL or their category. #}
{% macro excluded_page_ids() -%}
    select page_id from {{ demographics.get_ancestor('listed_pages') }} where dropped = 'excluded page'
{%- endmacro %}
