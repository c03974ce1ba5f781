{#
    Deletes stored events for good: all of them, or those from `first_day` to `last_day` in the site's time zone.
    dbt run-operation demographics.drop_history --args '{confirm: true, first_day: 2026-05-01, last_day: 2026-05-03}'
#}
{% macro drop_history(confirm=false, first_day=none, last_day=none) %}
    {% set history = load_relation(demographics.internal('history')) %}
    {% if target.type != 'duckdb' or not history %}
        {% do demographics.stop('This target has no stored history.') %}
    {% endif %}
    {% set conditions = ['true'] %}
    {% for operator, day in {'>=': first_day, '<=': last_day}.items() if day is not none %}
        {% do conditions.append(demographics.site_day('viewed_at') ~ ' ' ~ operator ~ ' cast(' ~ demographics.literal(day) ~ ' as date)') %}
    {% endfor %}
    {% set filter = ' where ' ~ conditions | join(' and ') %}
    {% set row_count = run_query('select count(*) from ' ~ history ~ filter).rows[0][0] %}
    {% if confirm is not true %}
        {% do demographics.stop(
            'This would delete ' ~ row_count ~ ' stored rows for good, with days in the time zone ' ~ demographics.setting('time_zone')
            ~ '. To go ahead, add confirm: true to --args.'
        ) %}
    {% endif %}
    {% set batch, provenance = load_relation(demographics.internal('batch')), load_relation(demographics.internal('provenance')) %}
    {% call statement('drop_history') %}
        {% for relation in [history, batch] if relation %}
        delete from {{ relation }}{{ filter }};
        {% endfor %}
        {{ 'delete from ' ~ provenance ~ " where name in ('demographics_batch', 'demographics_history')" if provenance }}
    {% endcall %}
    {% do adapter.commit() %}
    {% do log('demographics: deleted ' ~ row_count ~ ' stored rows. The other tables follow with the next run.', info=true) %}
{% endmacro %}
