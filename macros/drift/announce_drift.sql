{# A post-hook of demographics__drift: says what lies behind the freshness test's warning. #}
{% macro announce_drift() %}
    {% call demographics.announce() %}
        select
            concat_ws(' ', 'time to retrain.', measure, 'of ' || attribute, class, 'is', round(value, 3))
            || ', against ' || round(at_training, 3) || ' at training. Run a plain `dbt build`.'
        from {{ this }}
        where needs_retraining
        order by all
    {% endcall %}
{% endmacro %}
