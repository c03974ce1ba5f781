{#
    {class index: odds factor} for the attributes of `demographics_known_totals`: the factors at which all visitors'
    probabilities add up to the survey's shares. Each pass over the visitors is one damped Newton step.
#}
{% macro survey_factors(attributes) %}
    {% set shares, factors = demographics.known_shares(attributes), {} %}
    {% set surveyed = attributes | selectattr('indexes.0', 'in', shares) | list %}
    {% for index in shares if demographics.is_building() %}
        {% do factors.update({index: 1.0}) %}
    {% endfor %}
    {% for _ in range(200) if factors %}
        {% set rows = demographics.ask(demographics.survey_step(surveyed, shares, factors)) %}
        {% for row in rows %}
            {% do factors.update({row[0] | int: row[1] | float}) %}
        {% endfor %}
        {% if rows | map(attribute=2) | map('float') | max < 0.000002 %}
            {% if rows | selectattr(3) | list %}
                {% do log(
                    'demographics: the profiles leave too few visitors to infer for demographics_known_totals to be met. '
                    ~ 'The shares are as near to it as the declared values allow.', info=true
                ) %}
            {% endif %}
            {% break %}
        {% elif loop.last %}
            {% do demographics.stop('The odds factors for demographics_known_totals did not converge in ' ~ loop.index ~ ' iterations.') %}
        {% endif %}
    {% endfor %}
    {{ return(factors) }}
{% endmacro %}


{# A query for each class's next factor, how far its share is from its aim, and whether the survey is out of reach. #}
{% macro survey_step(attributes, shares, factors) %}
    with factors as (
        {%- for index, factor in factors.items() %}
        select {{ index }} as class_index, cast({{ factor }} as double) as odds_factor, cast({{ shares[index] }} as double) as share
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    sums as (
        select
            {%- for attribute in attributes %}
            {%- set has_profile = 'has_profile_' ~ attribute.number %}
            {%- for index in attribute.indexes %}
            sum(if({{ has_profile }}, p_{{ index }}, 0)) as declared_{{ index }},
            sum(if({{ has_profile }}, 0, p_{{ index }})) as inferred_{{ index }},
            sum(if({{ has_profile }}, 0, p_{{ index }} * (1 - p_{{ index }}))) as slope_{{ index }},
            {%- endfor %}
            count_if(is_labelled_{{ attribute.number }}) as labels_{{ attribute.number }}{{ ',' if not loop.last }}
            {%- endfor %}
        from ({{ demographics.corrected(attributes, 'factors') }}) as people
    ),

    by_class as (
        select
            attribute,
            class_index,
            share,
            odds_factor as factor,
            if(
                {{ demographics.of_attribute(attributes, 'labels') }} >= {{ demographics.setting('min_labelled') }},
                {{ demographics.of_class(attributes, 'declared') }},
                0
            ) as declared,
            {{ demographics.of_class(attributes, 'inferred') }} + 1e-9 as inferred,
            {{ demographics.of_class(attributes, 'slope') }} + 1e-9 as slope
        from factors
        inner join {{ demographics.select_classes() }} using (class_index)
        cross join sums
    ),

    with_totals as (
        select
            *,
            sum(declared) over (partition by attribute) as declared_total,
            sum(inferred) over (partition by attribute) as inferred_total,
            count(*) over (partition by attribute) as class_count
        from by_class
    ),

    wanted as (
        select
            *,
            (share * (declared_total + inferred_total) - declared) / inferred_total as wanted,
            inferred / inferred_total as found,
            1 - cast(1 as double) / class_count as damping
        from with_totals
    ),

    {#- Even if declared values alone exceed the survey's share, the class keeps a small probability for other visitors. #}
    aims as (
        select *, greatest(wanted, share / 20) / sum(greatest(wanted, share / 20)) over (partition by attribute) as aim
        from wanted
    )

    select
        class_index,
        factor * exp(greatest(-2, least(2,
            damping * ln(aim * (1 - found) / (1 - aim) / found) * least(inferred * (1 - found) / slope, 10)
        ))) as factor,
        if(inferred > 1e-8, abs(aim - found), 0) as miss,
        wanted < share / 20 as is_out_of_reach
    from aims
{% endmacro %}
