{{ config(pre_hook="{{ demographics.transfer_handoff('model') }}") }}
{%- for name in ['models', 'confusion', 'calibration', 'top_terms'] %}
-- depends_on: {{ ref('demographics__' ~ name) }}
{%- endfor %}
{{ demographics.select_handoff('model') }}
