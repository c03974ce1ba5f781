{#
    A query for every visitor's published probabilities p_1, p_2, ...: their scores, times the `odds_factor` of each
    `class_index` in `factors`. A profile rules out every class that it does not allow, so a declared value always wins.
    `minor_probability` goes by the scores alone, since withholding an age does not make anybody an adult. A band that
    straddles 18 counts as under 18 in full.
#}
{% macro corrected(attributes, factors) %}
    with profiles as (
        select
            {{ demographics.text_key('user_id') }} as user_key,
            {%- for attribute in attributes %}
            {%- set own = 'attribute = ' ~ demographics.literal(attribute.name) %}
            max(case when {{ own }} and kind != 'candidate' then class end) as declared_{{ attribute.number }},
            max({{ own }}) as answered_{{ attribute.number }},
            max({{ own }} and class_index is not null) as labelled_{{ attribute.number }},
            {%- endfor %}
            {{ demographics.as_columns(attributes, '1', 'allowed') }}
        from {{ ref('demographics_declared') }}
        left join {{ demographics.select_classes() }} using (attribute, class)
        group by user_id
    ),

    odds as (
        select
            user_key,
            pages_viewed,
            {%- for attribute in attributes if attribute.young %}
            {%- for indexes in [attribute.young, attribute.indexes] %}
            ({% for index in indexes %}{{ ' + ' if not loop.first }}p_{{ index }} * factor_{{ index }}{% endfor %}){{ ' /' if loop.first }}
            {%- endfor %}
            {%- else %} null
            {%- endfor %} as minor_probability
            {%- for attribute in attributes %}
            {%- set number = attribute.number %},
            declared_{{ number }},
            coalesce(answered_{{ number }}, false) as has_profile_{{ number }},
            coalesce(labelled_{{ number }}, false) as is_labelled_{{ number }}
            {%- for index in attribute.indexes %},
            p_{{ index }} * if(answered_{{ number }}, coalesce(allowed_{{ index }}, 0), 1) * factor_{{ index }} as odds_{{ index }}
            {%- endfor %}
            {%- endfor %}
        from {{ ref('demographics_user_scores') }}
        left join profiles using (user_key)
        cross join (select {{ demographics.as_columns(attributes, 'odds_factor', 'factor') }} from {{ factors }}) as wide_factors
    )

    {{ demographics.normalised(attributes, 'odds') }}
{% endmacro %}
