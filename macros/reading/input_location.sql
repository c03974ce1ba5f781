{# Where an input is: {relation: SQL}, {path: a file or glob}, or {} if it is not given. The demo's is a seed. #}
{% macro input_location(name, with_demo=true) %}
    {% set value = demographics.setting(name) %}
    {% if value is not string or not value %}
        {% set is_seeded = with_demo and name in ('page_views', 'profiles', 'pages') and demographics.uses_demo() %}
        {{ return({'relation': ref('demographics_demo_' ~ name) | string} if is_seeded else {}) }}
    {% endif %}

    {% set value = value.strip() %}
    {% set call = modules.re.fullmatch('(ref|source)[(](.*)[)]', value) %}
    {% if call %}
        {% set arguments = modules.re.findall('[^\\s,"\']+', call.group(2)) %}
        {{ return({'relation': (ref(*arguments) if call.group(1) == 'ref' else source(*arguments)) | string}) }}
    {% endif %}

    {# dbt has already rendered a ref() or a source() in braces, the latter perhaps to a quoted path or a reader. #}
    {% set is_rendered = modules.re.match('["`\']|[(]\\s*select\\s|read_\\w+[(]|__dbt__cte__', value) %}
    {% set is_file_name = modules.re.search('(?i)[.](parquet|pq|[ct]sv|txt|dat|log|(nd)?jsonl?|gz|zst|zip|xls.?|ods)$', value) %}
    {% set is_table_name = modules.re.fullmatch('\\w+([.]\\w+){1,2}', value) and not is_file_name %}
    {{ return({'relation': value} if is_rendered or is_table_name else {'path': value}) }}
{% endmacro %}


{# What to select each of the user's inputs from, by name. #}
{% macro input_relations() %}
    {% set relations = {} %}
    {% for name in demographics.input_shapes() if demographics.is_building() %}
        {% set location = demographics.input_location(name, with_demo=false) %}
        {% do relations.update({name: location.relation or demographics.file_relation(name, location.path)}) if location %}
    {% endfor %}
    {{ return(relations) }}
{% endmacro %}


{# The same, as demographics_settings recorded it. Only a model that depends on an input can resolve its ref(). #}
{% macro recorded_relations(settings) %}
    {{ return(fromjson(run_query('select relations from ' ~ settings).rows[0][0]) if demographics.is_building() else {}) }}
{% endmacro %}


{# What a query selects a file input from. On DuckDB, demographics_input_files has made a view of it. #}
{% macro file_relation(name, path) %}
    {% if target.type == 'duckdb' %}
        {{ return(demographics.internal('file_' ~ name) | string if execute else name) }}
    {% endif %}
    {% if execute and modules.re.search('(?i)^postgres|[.]([ct]sv|txt|(nd)?jsonl?|gz|zst|zip|xls.?|ods)$', path) %}
        {% do demographics.stop(
            'demographics_' ~ name ~ ' is ' ~ path ~ ', but on Spark an input must be Parquet files or a catalog table. '
            ~ 'Convert it to Parquet, or load it into a table and give its ref() or source().'
        ) %}
    {% endif %}
    {{ return('parquet.' ~ demographics.quote_name(demographics.engine_path(path))) }}
{% endmacro %}


{# Hadoop, through which Spark reads files, knows S3 as s3a. #}
{% macro engine_path(path) %}
    {{ return(modules.re.sub('^s3://', 's3a://', path) if target.type == 'spark' else path) }}
{% endmacro %}
