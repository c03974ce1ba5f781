{# A post-hook of demographics_load_log: prints what the latest batch changed in the history. #}
{% macro log_load_counts() %}
    {% call demographics.announce() %}
        select 'views in the history: ' || {{ demographics.sorted_list("reason || ' (' || row_count || ')'", ', ') }} || '.'
        from {{ this }}
        where loaded_at = {{ demographics.started_at() }} and input = 'history'
            and (row_count > 0 or reason in ('added', 'already stored', 'updated'))
    {% endcall %}
{% endmacro %}
