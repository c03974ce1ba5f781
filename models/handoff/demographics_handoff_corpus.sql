{{ config(pre_hook="{{ demographics.transfer_handoff('corpus') }}") }}
{{ demographics.select_handoff('corpus') }}
