{# A post-hook of the blocked cookies: stops on ids that cannot say whom they mean. #}
{% macro judge_ids() %}
    {% for name in ['opt_outs', 'profiles'] if demographics.is_building() and demographics.input_location(name) %}
        {% set input = demographics.read_input(name) %}
        {% set ids = '(select ' ~ demographics.person_column(input, 'user_id') ~ ' as id from ' ~ input.relation ~ ' as given) as ids' %}
        {% set destroyed = demographics.first_few('id', ids ~ ' where ' ~ demographics.is_destroyed_id('id')) %}
        {% set rounded = '' if destroyed else demographics.rounded_ids(ids) %}
        {% if destroyed or rounded %}
            {% do demographics.stop(
                'demographics_' ~ name ~ ' has ids whose last digits a spreadsheet has lost, such as ' ~ (destroyed or rounded)
                ~ '. Export it again from its source, with the ids as text.'
                ~ (" If such an id is right, write it with ' in front." if rounded else '')
            ) %}
        {% endif %}
    {% endfor %}
    {% for row in (run_query('select crowded_id from ' ~ this ~ ' where crowded_id is not null').rows if demographics.is_building() else []) %}
        {% do demographics.stop(
            'demographics_opt_outs lists ' ~ row[0] ~ ', which has so many cookies that it looks like a placeholder for everybody '
            ~ 'who is logged out. Their views would be deleted. List the cookies that opted out in its place, or, if it is one '
            ~ 'person, raise demographics_max_cookies.'
        ) %}
    {% endfor %}
{% endmacro %}


{#
    A query for a few ids that a spreadsheet has probably cut, since it keeps only 15 digits of a number. Such an id
    is not in the log, but its first 15 digits match an id that is. None is reported if the same list has longer
    numbers intact.
#}
{% macro rounded_ids(ids) %}
    {% set is_long = demographics.matches('id', '^[1-9][0-9]{15,}$|^[0-9]{5,}[.][0-9]{3,}$') %}
    {% set digits = "length(trim(trailing '0' from replace(id, '.', '')))" %}
    {% set most = run_query('select max(' ~ digits ~ ') from ' ~ ids ~ ' where ' ~ is_long).rows[0][0] %}
    {% if most is none or most > 15 %}
        {{ return('') }}
    {% endif %}
    {% set log = demographics.read_input('page_views') %}
    {% set pairs %}
        (
            select ids.id
            from {{ ids }}
            inner join (
                select {{ demographics.each_of([demographics.id_column(log, 'user_id'), demographics.id_column(log, 'anonymous_id')]) }} as logged
                from {{ log.relation }} as given
            ) as log on left(id, 12) = left(logged, 12)
            where {{ is_long }} and abs(try_cast(logged as double) - try_cast(id as double)) < 1e-14 * try_cast(id as double)
            group by ids.id
            having count_if(logged = id) = 0
        ) as pairs where true
    {% endset %}
    {{ return(demographics.first_few('id', pairs)) }}
{% endmacro %}
