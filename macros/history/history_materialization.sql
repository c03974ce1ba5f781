{#
    The history is never rebuilt, not even by `--full-refresh`. After every check has passed, one transaction purges
    rows and applies demographics_load_plan. A run that fails or is killed changes nothing.
#}
{% materialization demographics_history, adapter='duckdb' %}
    {% set history = this.incorporate(type='table') %}
    {% if demographics.begin(history) %}
        {% do demographics.check_load() %}
        {{ run_hooks(pre_hooks) }}
        {% call statement('main') %}
            {% if load_relation(history) %}
                {% set page_id = demographics.without_parameters('page_id', demographics.get_tracking_parameters()) %}
                {% if page_id != 'page_id' %}
                update {{ history }} set page_id = {{ page_id }}, changed_at = {{ demographics.started_at() }} where page_id <> {{ page_id }};
                {% endif %}
                {{ demographics.purge_events(history) }}
                {{ demographics.update_keys(history) }}
                {{ demographics.apply_load_plan(history, '(' ~ sql ~ ') as incoming') }}
            {% else %}
                create table {{ history }} as {{ sql }}
            {% endif %}
        {% endcall %}
        {% do demographics.finish(history) %}
    {% endif %}
    {{ return({'relations': [] if flags.EMPTY else [history]}) }}
{% endmaterialization %}


{# Statements that replace the stored rows of the plan's changed keys by those of `incoming`. They are idempotent. #}
{% macro apply_load_plan(history, incoming) %}
    {%- set changes = demographics.internal('load_plan') ~ ' where is_changed' %}
    {%- set is_changed = demographics.compute_event_key() ~ ' in (select event_key from ' ~ changes ~ ')' %}
    {%- set utc_day = demographics.coalesce_day('cast(viewed_at as date)') %}
    {%- set day = demographics.coalesce_day(demographics.site_day('viewed_at')) %}
    delete from {{ history }}
    where rowid in (
        select rowid from (select rowid, * from {{ history }} where {{ utc_day }} in (select {{ utc_day }} from {{ changes }}))
        where {{ is_changed }}
    );

    {%- if demographics.setting('load_mode') == 'replace' %}
    delete from {{ history }} where page_id is null and {{ day }} in (select day from {{ demographics.internal('load_plan') }} where is_batch_day);
    {%- endif %}

    insert into {{ history }} by name
    select * from {{ incoming }}
    where page_id is not null and {{ is_changed }};

    -- A row without a page is an identity edge, of which one copy suffices.
    insert into {{ history }} by name
    select * from {{ incoming }}
    anti join (select * from {{ history }} where page_key is null) as stored
        on incoming.account_id = stored.account_id and incoming.anonymous_id = stored.anonymous_id
        and incoming.viewed_at is not distinct from stored.viewed_at
    where page_id is null
{% endmacro %}


{# Raises the rows of demographics_load_errors, and stops a run that the stored model would reject after the load. #}
{% macro check_load() %}
    {% set trains, scores = 'model.demographics.demographics_training_run' in selected_resources, 'model.demographics.demographics_model' in selected_resources %}
    {% set is_guarded = demographics.stored('model_log') and not demographics.setting('confirm_deletion') %}
    {% set exclusions = 'select 1 from ' ~ demographics.get_ancestor('purge_counts') ~ " where cause = 'exclusion'" %}
    {# A command that neither trains nor scores may be one step of a retrain, so other settings stop it only before a deletion. #}
    {% if not trains and (scores or is_guarded and run_query(exclusions).rows) %}
        {% do demographics.check_stored_model(demographics.get_ancestor('model_log'), demographics.get_ancestor('model_classes')) %}
        {% do demographics.raise_smoothing_error() if demographics.setting('method') == 'paper' %}
    {% endif %}
    {% if load_relation(this) and demographics.is_deferred(graph.nodes['model.demographics.demographics_load_plan']) %}
        {% do demographics.stop("Another target's load plan does not apply to this history. Run `dbt build --select +demographics_history`.") %}
    {% endif %}
    {% do demographics.raise_problems(demographics.get_ancestor('load_errors')) %}
{% endmacro %}
