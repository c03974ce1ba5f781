{{ config(post_hook=[
    '{{ demographics.copy_cloned_state() }}', '{{ demographics.migrate_warehouse() }}', '{{ demographics.drop_demo() }}'
]) }}
{%- do demographics.check_experiments() %}
{%- set files = [] %}
{%- if execute %}
    {%- do demographics.check_settings() %}
    {%- do demographics.check_addresses() %}
{%- endif %}
{%- if demographics.is_building() %}
    {%- do demographics.check_engine() %}
    {%- do demographics.check_input_settings() %}
    {%- do demographics.check_columns(demographics.input_relations()) if target.type == 'spark' %}
    {%- for name in demographics.input_shapes() if demographics.input_location(name, with_demo=false).path %}
        {%- do files.append([name, demographics.input_location(name, with_demo=false).path, demographics.file_columns(name)]) %}
    {%- endfor %}
{%- endif %}
{%- for name in demographics.input_shapes() %}
    {%- do demographics.input_location(name, with_demo=false) %}
{%- endfor %}

select
    '{{ invocation_id }}' as build_id,
    '{{ demographics.package_version() }}' as package_version,
    {{ demographics.literal(tojson(demographics.all_settings())) }} as settings,
    {{ demographics.literal(tojson(files)) }} as files,
    {{ demographics.literal(tojson(demographics.input_relations())) }} as relations
