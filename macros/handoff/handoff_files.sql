{# Reading and writing the Parquet of a hand-off. Spark writes a folder of parts, and DuckDB one file. #}

{% macro handoff_folder() %}
    {{ return(demographics.engine_path(demographics.setting('handoff').rstrip('/'))) }}
{% endmacro %}


{% macro parquet(name) %}
    {% set path = demographics.handoff_folder() ~ '/' ~ name %}
    {% if target.type == 'spark' %}
        {{ return('parquet.`' ~ path.replace('`', '``') ~ '.parquet`') }}
    {% endif %}
    {{ return('read_parquet(' ~ demographics.literal(path ~ '/*.parquet') ~ ', hive_partitioning = false)') }}
{% endmacro %}


{% macro write_parquet(query, name) %}
    {% set path = demographics.handoff_folder() ~ '/' ~ name %}
    {% if target.type == 'spark' %}
        {% do run_query('insert overwrite directory ' ~ demographics.literal(path) ~ ' using parquet ' ~ query) %}
    {% else %}
        {% do run_query('copy (' ~ query ~ ') to ' ~ demographics.literal(path ~ '.parquet') ~ ' (use_tmp_file ' ~ ('://' not in path) ~ ')') %}
    {% endif %}
{% endmacro %}


{% macro load_parquet(name, relation) %}
    {% set existing = load_relation(relation) %}
    {% if existing %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% set columns = 'using parquet as select * except' if target.type == 'spark' else 'as select * exclude' %}
    {% do adapter.create_schema(relation) %}
    {% do run_query('create table ' ~ relation ~ ' ' ~ columns ~ ' (handoff_id) from ' ~ demographics.parquet(name)) %}
    {% do adapter.cache_added(relation.incorporate(type='table')) %}
{% endmacro %}


{# The tables that the other engine has left in the hand-off folder. #}
{% macro handoff_names() %}
    {% set folder = demographics.handoff_folder() %}
    {% if target.type == 'spark' %}
        {% set query = 'select path from binaryFile.`' ~ folder.replace('`', '``') ~ '/*`' %}
    {% else %}
        {% set query = 'select file from glob(' ~ demographics.literal(folder ~ '/*/*.parquet') ~ ')' %}
    {% endif %}
    {% set names = [] %}
    {% for row in run_query(query) %}
        {% do names.append(row[0].split('/')[-1 if target.type == 'spark' else -2].removesuffix('.parquet')) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
