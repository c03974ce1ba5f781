{% macro uses_signals() %}
    {{ return(true if demographics.setting('signals') else false) }}
{% endmacro %}


{# The name in a `signal` such as `device: mobile`. #}
{% macro signal_name() -%}
    {{ demographics.text_before('signal', ':') }}
{%- endmacro %}


{# A query for `user`, signal and share: the value's part of those of the user's `views` that have any value of its signal. #}
{% macro signal_shares(rows, user) -%}
    select
        {{ user }},
        signal,
        cast(views / sum(views) over (partition by {{ user }}, {{ demographics.signal_name() }}) as float) as share
    from {{ rows }}
    where signal <> ''
{%- endmacro %}


{# A query for the stored model's signal, class_index and weight. #}
{% macro signal_weights() -%}
    select feature as signal, class_index, plain as weight from {{ demographics.select_model_part('weights') }}
    where kind = 'signal'
{%- endmacro %}


{#
    A query for the signals' shares in the held-out `histories`. A shortened history draws a value for each of its pages,
    by systematic sampling, since a visitor with one view has one hour and one device.
#}
{% macro history_signals(histories) -%}
    select
        history_index,
        fold,
        signal_index as signal,
        cast(if(
            pages_viewed = all_pages,
            share,
            (floor(reach * pages_viewed + start) - floor((reach - share) * pages_viewed + start)) / pages_viewed
        ) as float) as share
    from (
        select
            *,
            sum(cast(share as double)) over (partition by history_index, {{ demographics.signal_name() }} order by signal_index) as reach,
            (hash(history_index, {{ demographics.signal_name() }}) % 1000 + 0.5) / 1000 as start
        from {{ histories }}
        inner join {{ ref('demographics_corpus_signals') }} using (user_index)
    )
{%- endmacro %}
