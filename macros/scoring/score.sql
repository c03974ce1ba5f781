{#
    Eq. 4, for both methods: a grouped sum of page weights, then the model's head, a softmax and a floor.

    clicks:  `user`, `page`, views
    weights: `page`, class_index, idf and a column per pooling
    head:    pages_viewed, class_index, intercept, least_probability and a <pooling>_gain per pooling
    signals: none, or two queries. One has `user`, signal and share, and the other signal, class_index and weight.
    With `by`, each of these also has that column, which says which of several models scores a user.
    Returns `user`, pages_viewed and the probabilities p_1, p_2, ...
#}
{% macro score(attributes, clicks, weights, head, user='user_index', page='page_index', poolings=demographics.get_poolings(), by=none, signals=none) %}
    {%- set and_by, indexes = ', ' ~ by if by else '', attributes | sum('indexes', []) %}
    {%- set terms = poolings | map(attribute='name') | list + (['signal'] if signals else []) %}
    with wide_weights as (
        select
            {{ page }}{{ and_by }},
            max(idf) as idf
            {%- for pooling in poolings %},
            {{ demographics.as_columns(attributes, pooling.name, pooling.name) }}
            {%- endfor %}
        from {{ weights }}
        group by {{ page }}{{ and_by }}
    ),

    weighted_clicks as (
        select
            *
            {%- for pooling in poolings %},
            cast({{ pooling.strength }} as float) as {{ pooling.name }}_strength
            {%- endfor %}
        from {{ clicks }}
        left join wide_weights using ({{ page }}{{ and_by }})
    ),

    {#- Adding floats in a double is all but exact, so the result does not depend on the order of the rows. #}
    sums as (
        select
            {{ user }}{{ and_by }},
            count(*) as pages_viewed
            {%- for pooling in poolings %}
            {%- set strength = pooling.name ~ '_strength' %}
            {%- set norm = pooling.norm.format(pages='count(*)', squares='sum(' ~ strength ~ ' * ' ~ strength ~ ')') %}
            {%- for index in indexes %},
            sum({{ strength }} * {{ pooling.name }}_{{ index }}) / {{ norm }} as {{ pooling.name }}_{{ index }}
            {%- endfor %}
            {%- endfor %}
        from weighted_clicks
        group by {{ user }}{{ and_by }}
    ),

    {%- if signals %}

    signal_sums as (
        select
            {{ user }}
            {%- for index in indexes %},
            sum(share * weight_{{ index }}) as signal_{{ index }}
            {%- endfor %}
        from ({{ signals[0] }}) as shares
        inner join (
            select signal{{ and_by }}, {{ demographics.as_columns(attributes, 'weight', 'weight') }}
            from ({{ signals[1] }}) as signal_weights
            group by signal{{ and_by }}
        ) as wide_signals using (signal{{ and_by }})
        group by {{ user }}
    ),
    {%- endif %}

    wide_head as (
        select
            pages_viewed as history_length,
            {{ by or 0 }} as head_key,
            {{ demographics.as_columns(attributes, 'intercept', 'intercept') }},
            {{ demographics.as_columns(attributes, 'least_probability', 'least') }}
            {%- for name in terms %},
            {{ demographics.as_columns(attributes, name ~ '_gain', name ~ '_gain') }}
            {%- endfor %}
        from {{ head }}
        group by pages_viewed{{ ', ' ~ by if by }}
    ),

    scores as (
        select
            {{ user }},
            pages_viewed
            {%- for index in indexes %},
            least_{{ index }},
            intercept_{{ index }}
            {%- for name in terms %} + coalesce({{ name }}_gain_{{ index }} * {{ name }}_{{ index }}, 0){% endfor %}
                as score_{{ index }}
            {%- endfor %}
        from sums
        {{ 'left join signal_sums using (' ~ user ~ ')' if signals }}
        {#- Every user has a head. With hundreds of classes, DuckDB would take minutes to plan an inner join. #}
        left join wide_head on least(pages_viewed, {{ demographics.longest_history() }}) = history_length
        {{ 'and head_key = ' ~ by if by }}
    ),

    peaks as (
        select *
        {%- for attribute in attributes %},
            greatest({{ demographics.class_columns([attribute], 'score') | join(', ') }}) as peak_{{ attribute.number }}
        {%- endfor %}
        from scores
    ),

    {#- The softmax. Subtracting the largest score prevents overflow, and the limit of -15 keeps every class possible. #}
    raw_odds as (
        select
            *
            {%- for attribute in attributes %}{% for index in attribute.indexes %},
            exp(greatest(score_{{ index }} - peak_{{ attribute.number }}, -15)) as raw_{{ index }}
            {%- endfor %}{% endfor %}
        from peaks
    ),

    scales as (
        select
            *
            {%- for attribute in attributes %},
            ({{ demographics.class_columns([attribute], 'raw') | join(' + ') }})
            / (1 - {{ demographics.class_columns([attribute], 'least') | join(' - ') }}) as scale_{{ attribute.number }}
            {%- endfor %}
        from raw_odds
    ),

    odds as (
        select
            {{ user }},
            pages_viewed
            {%- for attribute in attributes %}{% for index in attribute.indexes %},
            raw_{{ index }} + least_{{ index }} * scale_{{ attribute.number }} as odds_{{ index }}
            {%- endfor %}{% endfor %}
        from scales
    )

    select {{ user }}, pages_viewed, {{ demographics.class_columns(attributes, 'p') | join(', ') }}
    from ({{ demographics.normalised(attributes, 'odds') }}) as probabilities
{% endmacro %}
