{%- do demographics.after_handoff('corpus') %}
{%- set signals = ['signals'] if demographics.uses_signals() else [] %}
{%- for name in ['clicks', 'labels', 'documents', 'categories'] + signals %}
-- depends_on: {{ ref('demographics_corpus_' ~ name) }}
{%- endfor %}

select
    '{{ invocation_id }}' as model_id,
    {{ demographics.get_format_version() }} as format_version,
    {{ demographics.started_at() }} as trained_at,
    {{ demographics.literal(tojson(demographics.all_settings())) }} as settings,
    max(log_ends_at) as trained_through
from {{ ref('demographics_history_days') }}
