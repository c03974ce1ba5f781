{# The history's integer keys, by which later models join and group, as {column: SQL}. #}
{% macro get_key_columns() %}
    {{ return({
        'account_key': demographics.compute_nullable_key('account_id'),
        'cookie_key': demographics.compute_nullable_key('anonymous_id'),
        'page_key': demographics.compute_nullable_key('page_id'),
    }) }}
{% endmacro %}


{% macro compute_nullable_key(text) %}
    {{ return('case when ' ~ text ~ ' is not null then ' ~ demographics.text_key(text) ~ ' end') }}
{% endmacro %}


{# A statement that recomputes the keys of the rows that this run changed, or of all rows if DuckDB's hash has changed. #}
{% macro update_keys(history) %}
    {%- set columns = demographics.get_key_columns().items() %}
    {%- set is_stale = columns | map('join', ' is distinct from ') | join(' or ') %}
    {%- set has_other_hash = run_query('select 1 from (select * from ' ~ history ~ ' limit 100) where ' ~ is_stale).rows %}
    update {{ history }} set {{ columns | map('join', ' = ') | join(', ') }}
    where {{ 'true' if has_other_hash else 'changed_at = ' ~ demographics.started_at() }};
{% endmacro %}
