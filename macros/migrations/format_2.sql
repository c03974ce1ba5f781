{#
    From format 2 to format 3. Format 2 stored every copy of a view id, had no time zone or keys, had a ledger by day in
    place of the load log, and kept its one trained model in the training tables.
#}
{% macro migrate_format_2(history, has_format_1_model) %}
    {% set provenance = demographics.internal('provenance') %}
    {% set has_provenance = 'is_training' in adapter.get_columns_in_relation(provenance) | map(attribute='name') %}
    {% set current_query %}
        select own.name
        from {{ provenance }} as own
        left join {{ provenance }} as latest on own.source = latest.name and own.source = latest.source
        where own.is_training
        group by own.name
        having bool_and(own.build_id is not distinct from latest.build_id)
    {% endset %}
    {% set current = run_query(current_query).rows | map(attribute=0) | list if has_provenance else [] %}
    {% set recorded = run_query('select settings from ' ~ provenance ~ " where name = 'demographics_history' and source = name").rows %}
    {% do demographics.migrate_format_2_history(history, fromjson(recorded[0][0]).time_zone if recorded else demographics.setting('time_zone')) %}
    {% do demographics.migrate_format_2_model_log() %}
    {% if has_format_1_model or 'demographics_model_weights' in current and 'demographics_model_head' in current %}
        {% do demographics.migrate_format_2_model(none if has_format_1_model else current) %}
    {% else %}
        {% do demographics.drop_obsolete_relations(['model_weights', 'model_head']) %}
    {% endif %}
    {% do demographics.drop_obsolete_relations([
        'changed_ids', 'click_parameters', 'deliveries', 'delivery', 'measures', 'page_queries', 'repeated_views', 'score_queries',
    ]) %}
    {# Every table is now stale, so a partial selection names the command to run. #}
    {% call statement('migrate_provenance') %}
        create or replace table {{ provenance }} as
        select name, unnest([name, 'the upgrade']) as source, build_id, settings from {{ provenance }}
        where name = source
    {% endcall %}
{% endmacro %}


{% macro migrate_format_2_history(history, time_zone) %}
    {% set ledger = demographics.stored('deliveries') %}
    {% call statement('migrate_history') %}
        create or replace table {{ history }} as
        with repeated_views as (
            {{ demographics.select_repeated_views(history) }}
        ),

        events as (
            select *, false as is_duplicate from {{ history }}
            anti join repeated_views using (view_key)
            union all
            select * from repeated_views
        ),

        -- A duplicate never counted as a view, but it may link a cookie to an account.
        deduplicated as (
            select
                * exclude (is_duplicate) replace (
                    {%- for column in demographics.get_view_columns() %}
                    if(is_duplicate, null, {{ column }}) as {{ column }}{{ ',' if not loop.last }}
                    {%- endfor %}
                )
            from events
            where not is_duplicate or (account_id is not null and anonymous_id is not null)
        )

        select
            *,
            {{ demographics.literal(time_zone) }} as time_zone
            {%- for column, key in demographics.get_key_columns().items() %},
            {{ key }} as {{ column }}
            {%- endfor %}
        from deduplicated;

        {%- set parameters = demographics.stored('click_parameters') %}
        {%- if parameters %}
        create table {{ demographics.internal('tracking_parameters') }} as select name, '' as build_id from {{ parameters }};
        {%- else %}
        -- Format 2 created that table when it updated the page ids of format 1. This one marks that step as pending.
        create table {{ demographics.internal('format_1_page_ids') }} (unused int);
        {%- endif %}
        {%- do adapter.cache_added(demographics.internal('tracking_parameters' if parameters else 'format_1_page_ids')) %}

        {%- if ledger %}
        create table {{ demographics.internal('load_log') }} as
        select
            build_id,
            run_at as loaded_at,
            cast(null as varchar) as settings,
            log_ends_at,
            'page_views' as input,
            'read' as reason,
            cast(coalesce(sum(row_count), 0) as bigint) as row_count
        from {{ ledger }}
        group by all
        {%- do adapter.cache_added(demographics.internal('load_log')) %}
        {%- endif %}
    {% endcall %}
{% endmacro %}


{# Format 2 kept the model log in the public table alone. #}
{% macro migrate_format_2_model_log() %}
    {% set models, log = load_relation(demographics.get_ancestor('_models')), demographics.internal('model_log') %}
    {% call statement('migrate_model_log') %}
        create table {{ log }} (
            model_id varchar, trained_at timestamp, format_version int, settings varchar,
            users bigint, labelled_users bigint, pages bigint, clicks bigint, metrics varchar
        );
        {{ 'insert into ' ~ log ~ ' by name select * exclude (build_id) from ' ~ models if models }}
    {% endcall %}
    {% do adapter.cache_added(log) %}
{% endmacro %}


{#
    Copies the complete model into its parts. `current` names the tables that were built from it, or is none if all were.
    An evaluation table that an interrupted run left out becomes an empty part.
#}
{% macro migrate_format_2_model(current) %}
    {% set internal = demographics.internal %}
    {% set parts = {
        'classes': '
            select attribute, class, min_age, max_age, registration.*, published_prior, all_labels,
                (select trained_through from {0}) as trained_through,
                (select count_if(is_registered) from {1}) as registered_user_count
            from {2} as registration
            inner join {3} using (class_index)
            inner join {4} using (class_index, attribute)'.format(
                internal('training_run'), internal('corpus_users'), internal('registration'), internal('classes'), internal('priors')
            ),
        'weights': 'select * from ' ~ internal('model_weights'),
        'head': 'select * from ' ~ internal('model_head'),
        'pages': 'select page_id from ' ~ internal('corpus_pages') ~ ' where readers > 0',
        'labels': 'select md5(user_id) as user_checksum, user_index, labels.split, attribute, class_index from ' ~ internal('corpus_labels')
            ~ ' as labels inner join ' ~ internal('corpus_users') ~ ' using (user_index)',
        'scores': "select method, user_index, columns('^p_[0-9]+$') from " ~ internal('history_scores')
            ~ ' semi join ' ~ internal('corpus_labels') ~ " using (user_index) where history = 'whole'",
    } %}
    {% for part, name in {'metrics': '_metrics', 'reliability': '_calibration', 'confusion': '_confusion', 'top_terms': '_top_terms'}.items() %}
        {% set source = 'measures' if part == 'metrics' else name %}
        {% set columns = graph.nodes['model.demographics.demographics_' ~ name].columns.values() | rejectattr('name', 'eq', 'build_id') | list %}
        {% set query %}
            select {% for column in columns %}cast(null as {{ column.data_type }}) as {{ adapter.quote(column.name) }}, {% endfor %} where false
            {% if current is none or 'demographics_' ~ source in current %}
            union all by name
            select {{ '* from ' ~ internal(source) if part == 'metrics' else '* exclude (build_id) from ' ~ demographics.get_ancestor(name) }}
            {% endif %}
        {% endset %}
        {% do parts.update({part: query}) %}
    {% endfor %}
    {% call statement('migrate_model') %}
        {% for part, query in parts.items() %}
        create or replace table {{ internal('model_' ~ part) }} as
        select (select model_id from {{ internal('training_run') }}) as model_id, * from ({{ query }});
        {% do adapter.cache_added(internal('model_' ~ part)) %}
        {% endfor %}
        insert into {{ internal('model_log') }} by name
        select model_id, trained_at, format_version, settings from {{ internal('training_run') }}
        anti join {{ internal('model_log') }} using (model_id)
    {% endcall %}
{% endmacro %}
