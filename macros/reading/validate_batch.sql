{# A post-hook of demographics_batch. An error rolls the table back, so that a rejected input leaves nothing behind. #}
{% macro validate_batch() %}
    {% set listed_pages = ref('demographics_listed_pages') %}
    {% set profiles = demographics.read_input('profiles') %}
    {% if demographics.is_building() %}
        {# Later problems often follow from earlier ones, so the first error ends it. #}
        {% do demographics.raise_problems('(' ~ demographics.log_problems(this) ~ ')') %}
        {% do demographics.check_profiles_match(profiles) %}
        {% do demographics.check_pages_match(listed_pages) %}
    {% endif %}
{% endmacro %}


{% macro log_problems(batch) %}
    {%- set history = demographics.stored('history') %}
    {%- set has_history = history and run_query('select 1 from ' ~ history ~ ' where page_id is not null and is_demo = ' ~ demographics.uses_demo() ~ ' limit 1').rows %}
    with counts as (
        select dropped, count(*) as row_count, max(viewed_at) as latest_at from {{ batch }}
        group by dropped
    ),

    totals as (
        select
            coalesce(sum(row_count), 0) as read_rows,
            coalesce(sum(if(dropped is null, row_count, 0)), 0) as kept_rows,
            coalesce(sum(if(dropped in ('opted out', 'no consent', 'excluded page', 'past the retention'), row_count, 0)), 0) as unwanted_rows,
            max(latest_at) as latest_at,
            {{ demographics.listing("dropped || ': ' || row_count") }} as drops
        from counts
    ),

    fixes as (
        select known.* from (
            values
            ('unreadable time', 'Write viewed_at as 2026-06-01 14:30:00, or as seconds since 1970.'),
            ('unreadable consent', 'Write consent as true or false, yes or no, 1 or 0, or granted or denied.'),
            ('user id destroyed by a spreadsheet', 'Export the log again, with the ids as text.'),
            ('unreadable views', 'Write views as a whole number with no separators.')
        ) as known (dropped, fix)
    )

    {#- Once there is a history, an empty batch is fine. One whose rows are all unusable is an error. #}
    select
        'error' as severity,
        'demographics_page_views has no view to use, out of ' || read_rows || ' rows. '
        || if(drops = '', 'Give it a log with rows.', 'Dropped: ' || drops || '. Check its columns and the settings.') as message
    from totals
    where kept_rows = 0 {{ 'and read_rows > unwanted_rows' if has_history }}
    union all
    select
        if(counts.row_count > totals.read_rows / 4, 'error', 'warning') as severity,
        'demographics_page_views: ' || counts.row_count || ' of ' || totals.read_rows || ' rows are dropped ('
        || counts.dropped || '). ' || fixes.fix as message
    from counts
    inner join fixes on counts.dropped = fixes.dropped
    cross join totals
    union all
    select
        'error' as severity,
        'demographics_window_days is set, but demographics_page_views has no viewed_at. Add or map that column.' as message
    from totals
    where kept_rows > 0 and latest_at is null and {{ demographics.setting('window_days') is not none }}
    {%- if has_history %}
    union all
    select
        'error' as severity,
        'demographics_page_views has no viewed_at, but the stored events have, so new events cannot be told from stored ones. '
        || 'Add that column or map it in demographics_columns.' as message
    from totals
    where kept_rows > 0 and latest_at is null and exists (select 1 from {{ history }} where viewed_at is not null)
    {%- endif %}
{% endmacro %}


{# Whether `condition` holds for a row of the batch or, since one day's log may have no such row, of the history. #}
{% macro is_in_log(condition) %}
    {% for log in [this, demographics.stored('history')] if log %}
        {% if run_query('select 1 from ' ~ log ~ ' as log where is_demo = ' ~ demographics.uses_demo() ~ ' and (' ~ condition ~ ') limit 1').rows %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{% macro first_few(value, rows) %}
    {% set query = 'select distinct ' ~ value ~ ' as id from ' ~ rows ~ ' and ' ~ value ~ ' is not null order by id limit 3' %}
    {{ return(run_query(query).rows | map(attribute=0) | join(', ')) }}
{% endmacro %}


{# Example values from the batch or, if it has no view, from the history. #}
{% macro first_few_viewed(value) %}
    {% set history = demographics.stored('history') %}
    {{ return(
        demographics.first_few(value, this ~ ' where page_id is not null')
        or (demographics.first_few(value, history ~ ' where page_id is not null') if history else '')
    ) }}
{% endmacro %}


{% macro check_profiles_match(input) %}
    {% set profiles -%}
        (
            select {{ demographics.person_column(input, 'user_id') }} as user_id, {{ demographics.person_column(input, 'anonymous_id') }} as anonymous_id
            from {{ input.relation }} as given
        ) as profiles
        where {{ demographics.loose_id('user_id') }} not in ({{ demographics.opt_out_ids() }})
    {%- endset %}
    {% set matches -%}
        {%- for logged, own in [('account_id', 'user_id'), ('anonymous_id', 'user_id'), ('anonymous_id', 'anonymous_id')] %}
        {{ 'or' if not loop.first }} {{ demographics.person_id(logged) }} in (select {{ demographics.person_id(own) }} from {{ profiles }})
        {%- endfor %}
    {%- endset %}
    {% if not demographics.is_in_log(matches) %}
        {% set ids = demographics.first_few('user_id', profiles) %}
        {% do demographics.stop(
            'demographics_profiles has no row to use: it is empty, or its user ids are all blank or opted out.' if not ids else
            'No user of demographics_profiles is a viewer in demographics_page_views. Profile ids: '
            ~ ids ~ '. Viewer ids: '
            ~ demographics.first_few_viewed('coalesce(account_id, anonymous_id)')
            ~ '. Map the column that holds the same id in both, with demographics_columns.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro check_pages_match(listed_pages) %}
    {% set listed = listed_pages ~ ' where dropped is null' %}
    {% if not demographics.is_in_log('page_id in (select page_id from ' ~ listed ~ ')') and demographics.first_few('page_id', listed) %}
        {% do demographics.stop(
            'No page of demographics_pages is in demographics_page_views. Listed: ' ~ demographics.first_few('page_id', listed)
            ~ '. Viewed: ' ~ demographics.first_few_viewed('page_id')
            ~ '. Map the same kind of id in both with demographics_columns, or set demographics_ignore_hosts: true if only one has the host.'
        ) %}
    {% endif %}
{% endmacro %}
