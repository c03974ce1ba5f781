{#
    A query for the opt-out list, which is read wherever it is needed and never stored. It has a row per id and per way
    in which the log may spell it, as `loose_id` gives that.
#}
{% macro opt_out_spellings() -%}
    {%- set opt_outs = demographics.read_input('opt_outs') -%}
    {%- set wrapping = '(?i)^(?:[\\s\xa0\u200b\ufeff=<{"\'`‘’“”]|mailto:|urn:uuid:)+|[\\s\xa0\u200b>}"\'`‘’“”,;]+$' -%}
    {%- set uuid = '(?i)^([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{4})-?([0-9a-f]{12})$' -%}
    {%- set spellings = [
        'user_id',
        'bare',
        demographics.replace_all('bare', uuid, '$1-$2-$3-$4-$5'),
        demographics.replace_all('bare', uuid, '$1$2$3$4$5'),
        demographics.replace_all('bare', '^ga1[.][0-9][.]|,00?$|[.]$', ''),
        'if(' ~ demographics.is_grouped_number('bare') ~ ', ' ~ demographics.replace_all('bare', '[^0-9]', '') ~ ', bare)',
    ] -%}
    select distinct user_id, {{ demographics.loose_id('spelling') }} as loose_id
    from (
        select user_id, {{ demographics.each_of(spellings) }} as spelling from (
            select user_id, {{ demographics.replace_all(demographics.narrowed('lower(user_id)', with_letters=true), wrapping, '') }} as bare
            from (select {{ demographics.id_column(opt_outs, 'user_id') }} as user_id from {{ opt_outs.relation }} as given) as listed
        ) as listed
    ) as spellings
    where user_id is not null
{%- endmacro %}


{# A query for the `loose_id`s that are opted out. #}
{% macro opt_out_ids() -%}
    select distinct loose_id from ({{ demographics.opt_out_spellings() }}) as spellings
{%- endmacro %}


{# A query for the digests of the blocked cookies. #}
{% macro blocked_digests() -%}
    select distinct digest from {{ demographics.get_ancestor('blocked_cookies') }} where digest is not null
{%- endmacro %}


{# What a cookie's digest may be. Format 1 took it of the cookie as written. #}
{% macro cookie_digests(cookie) %}
    {% set person = demographics.person_id(cookie) %}
    {{ return(['md5(' ~ person ~ ')', 'md5(nullif(' ~ cookie ~ ', ' ~ person ~ '))']) }}
{% endmacro %}


{# Whether any row can be opted out: a list is given, or cookies are still blocked from an earlier one. #}
{% macro has_opt_outs() %}
    {% set blocked = demographics.stored('blocked_cookies') %}
    {{ return(
        demographics.setting('opt_outs') or (blocked and run_query('select 1 from ' ~ blocked ~ ' where digest is not null limit 1').rows)
    ) }}
{% endmacro %}
