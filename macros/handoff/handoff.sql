{# The tables of a hand-off, and the engine that writes them. #}
{% macro get_handoff_spec(stage) %}
    {{ return({
        'corpus': {'sender': 'spark', 'origin': 'settings', 'tables': [
            'history_days', 'classes', 'corpus_users', 'corpus_pages', 'corpus_clicks', 'corpus_labels', 'corpus_documents',
            'corpus_categories', 'corpus_signals',
        ]},
        'model': {'sender': 'duckdb', 'origin': 'handoff_corpus', 'tables': [
            'model', 'model_weights', 'model_head', 'model_pages', 'model_labels', 'model_scores', '_metrics', '_registration',
        ]},
    }[stage]) }}
{% endmacro %}


{# The body of a hand-off model. It has one row: the id and settings of the prepare step that all three steps belong to. #}
{% macro select_handoff(stage) %}
    {%- set spec = demographics.get_handoff_spec(stage) %}
    {%- for name in spec.tables + ['settings'] %}
        {%- do ref('demographics_' ~ name) %}
    {%- endfor %}
    {%- set origin = ref('demographics_' ~ spec.origin) %}
    {%- set is_received = demographics.is_building() and target.type != spec.sender %}
    select distinct build_id, settings from {{ demographics.parquet(stage ~ '_manifest') if is_received else origin }}
{% endmacro %}


{#
    The pre-hook of a hand-off model. The sender writes the tables as Parquet, and last a manifest. The receiver checks
    them against the manifest, and makes them the tables that the later models expect.
#}
{% macro transfer_handoff(stage) %}
    {% set spec, relations = demographics.get_handoff_spec(stage), {} %}
    {% for name in spec.tables %}
        {% do relations.update({'demographics_' ~ name: ref('demographics_' ~ name)}) %}
    {% endfor %}
    {% if demographics.is_building() and target.type == spec.sender %}
        {% set counts = [] %}
        {% for name, relation in relations.items() %}
            {% do demographics.write_parquet("select *, '" ~ invocation_id ~ "' as handoff_id from " ~ relation, name) %}
            {% do counts.append("select '" ~ name ~ "' as name, count(*) as row_count from " ~ relation) %}
        {% endfor %}
        {% do demographics.write_parquet(
            "select *, '" ~ invocation_id ~ "' as handoff_id from (" ~ counts | join(' union all ') ~ ') as counts cross join '
            ~ ref('demographics_' ~ spec.origin),
            stage ~ '_manifest'
        ) %}
    {% elif demographics.is_building() %}
        {% do demographics.check_handoff(stage, relations | list) %}
        {% for name, relation in relations.items() %}
            {% do demographics.load_parquet(name, relation) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# Stops unless the hand-off is there, whole, and from this run's prepare step and settings. #}
{% macro check_handoff(stage, names) %}
    {% set folder, manifest = demographics.setting('handoff'), stage ~ '_manifest' %}
    {% set start = 'The ' ~ stage ~ ' hand-off in ' ~ folder %}
    {% set fix = ' Run the selector ' ~ ('spark_prepare' if stage == 'corpus' else 'spark_train') ~ ' first.' %}
    {% set present = demographics.handoff_names() %}
    {% for name in [manifest] + names if name not in present %}
        {% do demographics.stop(start ~ ' is missing ' ~ name ~ '.' ~ fix) %}
    {% endfor %}

    {% set expected = run_query('select name, row_count, handoff_id, build_id, settings from ' ~ demographics.parquet(manifest)).rows %}
    {% set counts = [] %}
    {% for row in expected %}
        {% do counts.append(
            "select '" ~ row[0] ~ "' as name from " ~ demographics.parquet(row[0])
            ~ " having count(*) != " ~ row[1] ~ " or count_if(handoff_id != '" ~ row[2] ~ "') > 0"
        ) %}
    {% endfor %}
    {% for row in run_query(counts | join(' union all ')) %}
        {% do demographics.stop(start ~ ' is partial, or mixes two builds: ' ~ row[0] ~ ' does not match its manifest.' ~ fix) %}
    {% endfor %}
    {% if stage == 'model' %}
        {% set prepared = load_relation(ref('demographics_settings')) %}
        {% if not prepared or run_query('select build_id from ' ~ prepared)[0][0] != expected[0][3] %}
            {% do demographics.stop(start ~ ' was trained on another build than the tables on Spark. Run all three steps in order.') %}
        {% endif %}
    {% endif %}
    {% for change in demographics.changed_settings(expected[0][4]) %}
        {% do demographics.stop(start ~ ' was made with other settings: ' ~ change ~ '. Give all three steps the same vars.') %}
    {% endfor %}
{% endmacro %}
