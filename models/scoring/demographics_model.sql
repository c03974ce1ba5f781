{%- set log, classes = ref('demographics_model_log'), demographics.get_ancestor('model_classes') %}
{%- set committed = classes ~ ' where model_id = (' ~ demographics.select_committed_id(log) ~ ')' %}
{%- if demographics.is_building() %}
    {%- do demographics.check_stored_model(log, classes) %}
    {#- Checked here, so that a mistake in either var stops the run before anything is published. #}
    {%- set attributes = demographics.attributes_in(committed) %}
    {%- do demographics.known_shares(attributes) %}
    {%- do demographics.segments(attributes) %}
{%- endif %}
-- depends_on: {{ ref('demographics_settings') }}

select * from {{ committed }}
