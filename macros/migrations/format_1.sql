{#
    From format 1 to format 2. Format 1 kept every dropped row in the history, had no provenance, and marked a complete
    model by demographics_baseline. Returns whether there is such a model.
#}
{% macro migrate_format_1(history) %}
    {% set run, baseline = demographics.stored('training_run'), demographics.stored('baseline') %}
    {% set trained = run_query('select settings from ' ~ run ~ ' semi join ' ~ baseline ~ ' using (model_id)').rows if run and baseline %}
    {% set was_demo = demographics.stored('demo_page_views') is not none and not (trained and fromjson(trained[0][0]).page_views) %}
    {% do run_query(demographics.migrate_format_1_history(history, was_demo)) %}
    {% if trained %}
        {% do run_query(demographics.migrate_format_1_model(run, baseline)) %}
    {% endif %}
    {% do demographics.drop_obsolete_relations(demographics.list_format_1_relations()) %}
    {{ return(true if trained else false) }}
{% endmacro %}


{# The relations that later formats lack, or may have disabled. #}
{% macro list_format_1_relations() %}
    {{ return('
        activity age_answers baseline class_metrics class_problems cookies declared_ages example_rows
        experiment_baselines experiment_search filed_categories gender_answers handoff_corpus handoff_model
        heldout_scores input_checks input_counts input_plan joint_fits joint_heads joint_weights latest_answers
        log_problems log_rows log_span method_choice minor_rule new_page_weights outcomes overall_metrics
        paper_all_tendencies paper_category_features paper_category_shares paper_content_neighbours
        paper_content_weights paper_heads paper_page_accuracy paper_page_grades paper_page_labels paper_page_topics
        paper_posteriors paper_reader_neighbours paper_smoothed_scores paper_smoothed_tendencies paper_smoothed_users
        paper_svr paper_tendencies paper_term_gains paper_user_neighbours paper_users paper_vectors paper_weights
        permitted_rows postings profile_counts profile_problems publication segment_classes segment_errors
        segment_thresholds site_shares stitched_views test_outcomes tokens unattributed viewer_profiles
    '.split()) }}
{% endmacro %}


{% macro migrate_format_1_history(history, was_demo) %}
    create or replace table {{ history }} as
    select
        account_id,
        anonymous_id,
        viewed_at,
        page_id,
        views,
        view_key,
        title,
        cast(null as varchar) as placeholder,
        cast(null as varchar) as signals,
        cast(null as varchar) as dimensions,
        false as is_demo,
        {{ demographics.started_at() }} as delivered_at,
        {{ demographics.started_at() }} as changed_at
    from {{ history }}
    -- The demo's log is replaced by this release's.
    where {{ demographics.is_worth_storing() }} and not {{ was_demo }};

    {% if demographics.stored('blocked_cookies') -%}
    alter table {{ demographics.internal('blocked_cookies') }} add column account_group int
    {%- endif %}
{% endmacro %}


{% macro migrate_format_1_model(run, baseline) %}
    {%- set registration = demographics.internal('registration') %}
    create or replace table {{ run }} as
    select *, (select max(trained_through) from {{ baseline }}) as trained_through from {{ run }};

    create or replace table {{ registration }} as
    select
        class_index,
        method,
        odds_factor,
        published_prior * odds_factor / sum(published_prior * odds_factor) over (partition by attribute) as share,
        share_error,
        cast(null as double) as bias_probability,
        cast(null as double) as other_reading
    from {{ registration }}
    inner join {{ demographics.internal('priors') }} using (class_index)
    inner join {{ demographics.internal('method_choice') }} using (attribute);

    create or replace table {{ demographics.internal('history_scores') }} as
    select *, 'whole' as history from {{ demographics.internal('heldout_scores') }};

    create or replace table {{ demographics.internal('measures') }} as
    select * exclude (build_id), false as is_shortened from {{ demographics.get_ancestor('_metrics') }};

    alter table {{ demographics.internal('model_head') }} add column least_probability double default 0
    {%- for name in ['history_scores', 'measures'] %}
        {%- do adapter.cache_added(demographics.internal(name)) %}
    {%- endfor %}
{% endmacro %}
