{#
    A query for the sums of readers' probabilities, with a row per value of the column `key` and class.

    readers:   has `key` and `user_key`, or is none for all visitors
    by:        with 'measure', `readers` also has `views`, and each sum is given for `visitors` and for `views`. With
               'period_key', it has the bit masks of `periods`, and each sum is given per period
    is_joined: `readers` has the columns of demographics_people already
    classes:   a table to use in place of demographics_classes

    Three rules protect individuals. Declared values count only if `demographics_min_labelled` readers gave one, which
    `uses_profiles` reports. Otherwise inferred readers count, if there are that many of them. Each class's sum is
    rounded to a `step` of 5 readers, or 10 from 200 readers on.

    weight:          all the visitors or views
    used_weight:     those that these rules allow
    class_weight:    the class's part of `used_weight`
    inferred_weight: the visitors or views without a profile
#}
{% macro reader_sums(attributes, readers, key, by=none, is_joined=false, classes=none) %}
    {%- set least = demographics.setting('min_labelled') %}
    {%- set people, keys = ref('demographics_people'), key ~ (', ' ~ by if by else '') %}
    {%- set groups = key ~ {none: '', 'measure': ', readers.views', 'period_key': ', month_bits, week_bits'}[by] %}
    with sums as (
        select
            {{ groups }},
            {%- for attribute in attributes %}
            count_if(is_labelled_{{ attribute.number }}) as labels_{{ attribute.number }},
            count_if(not has_profile_{{ attribute.number }}) as guesses_{{ attribute.number }},
            {%- for index in attribute.indexes %}
            sum(p_{{ index }}) as all_{{ index }},
            sum(p_{{ index }} * cast(not has_profile_{{ attribute.number }} as float)) as inferred_{{ index }},
            {%- endfor %}
            {%- endfor %}
            count(*) as readers
        {%- if readers %}
        from {{ readers }} as readers
        {{ 'inner join ' ~ people ~ ' as people using (user_key)' if not is_joined }}
        {%- else %}
        from (select *, 1 as {{ key }} from {{ people }}) as people
        {%- endif %}
        group by {{ groups }}
    ),

    totals as (
        {%- if by %}
        select
            {{ keys }},
            {%- for attribute in attributes %}
            sum(labels_{{ attribute.number }}) as labels_{{ attribute.number }},
            sum(guesses_{{ attribute.number }}) as guesses_{{ attribute.number }},
            {%- endfor %}
            {%- for column in demographics.class_columns(attributes, 'all') + demographics.class_columns(attributes, 'inferred') %}
            sum(times * {{ column }}) as {{ column }},
            {%- endfor %}
            sum(times * readers) as weight,
            sum(times * times * readers) as weight_squares
        from (
            {%- if by == 'measure' %}
            select *, 'visitors' as measure, cast(1 as double) as times from sums
            union all
            select *, 'views' as measure, cast(views as double) as times from sums
            {%- else %}
            select sums.*, period_key, cast(1 as double) as times from sums
            inner join (select * from periods where month_bit + week_bit > 0) as periods
                on (month_bits & month_bit) + (week_bits & week_bit) > 0
            {%- endif %}
        ) as measured
        group by {{ keys }}
        {%- else %}
        select *, readers as weight, readers as weight_squares from sums
        {%- endif %}
    ),

    -- weight^2 / weight_squares is the effective number of people: small if a few made most of the views.
    sized as (
        select
            *,
            pow(weight, 2) / weight_squares >= {{ least }} as is_crowd,
            if(pow(weight, 2) / weight_squares < 200, 5, 10) * pow(2, round(log2(weight_squares / weight))) as step
        from totals
    ),

    rounded as (
        select
            {{ keys }},
            weight,
            weight_squares,
            step
            {%- for attribute in attributes %}
            {%- set number = attribute.number %},
            is_crowd and labels_{{ number }} >= {{ least }} as uses_profiles_{{ number }},
            {{ demographics.class_columns([attribute], 'inferred') | join(' + ') }} as inferred_weight_{{ number }}
            {%- for index in attribute.indexes %},
            step * round(greatest(0, case
                when not is_crowd then 0
                when labels_{{ number }} >= {{ least }} then all_{{ index }}
                when guesses_{{ number }} >= {{ least }} then inferred_{{ index }}
                else 0
            end) / step) as part_{{ index }}
            {%- endfor %}
            {%- endfor %}
        from sized
    ),

    by_attribute as (
        select
            *
            {%- for attribute in attributes %},
            {{ demographics.class_columns([attribute], 'part') | join(' + ') }} as used_weight_{{ attribute.number }}
            {%- endfor %}
        from rounded
    )

    select
        {{ keys }},
        attribute,
        class_index,
        weight,
        weight_squares,
        step,
        {%- for name in ['uses_profiles', 'used_weight', 'inferred_weight'] %}
        {{ demographics.of_attribute(attributes, name) }} as {{ name }},
        {%- endfor %}
        {{ demographics.of_class(attributes, 'part') }} as class_weight
    from by_attribute
    cross join {{ classes or demographics.select_classes() }}
{% endmacro %}


{# A query for each class's share of all visitors. One imaginary visitor is split between the classes, so that no share is 0. #}
{% macro site_shares(attributes) %}
    select
        class_index,
        attribute,
        (class_weight + cast(1 as double) / count(*) over (partition by attribute)) / (used_weight + 1) as site_share
    from ({{ demographics.reader_sums(attributes, none, 'site') }}) as sums
{% endmacro %}
