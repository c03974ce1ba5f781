{# Day and month in either order, then the year. #}
{% macro numeric_date_pattern() %}
    {{ return('^([0-9]{1,2})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{4}|[0-9]{2})([ T,]|$)') }}
{% endmacro %}


{# `dmy` or `mdy`: from the var, or else from the values. None if the column has no date such as 01/02/1980. #}
{% macro date_order(input, column) %}
    {% set chosen = demographics.setting('date_order') %}
    {% set chosen = chosen.get(column, chosen.get('default')) if chosen is mapping else chosen %}
    {% set is_text = column in input.columns and input.columns[column].type in ('varchar', 'string') %}
    {% if chosen or not is_text or not demographics.is_building() %}
        {{ return(chosen) }}
    {% endif %}

    {% set pattern = demographics.numeric_date_pattern() %}
    {% set probe %}
        select
            max(if(first_part > 12 and second_part <= 12, written, null)) as day_first,
            max(if(second_part > 12 and first_part <= 12, written, null)) as month_first,
            max(if(first_part <> second_part and greatest(first_part, second_part) <= 12, written, null)) as either,
            max(written) as example
        from (
            select
                written,
                cast({{ demographics.captured('written', pattern, 1) }} as int) as first_part,
                cast({{ demographics.captured('written', pattern, 2) }} as int) as second_part
            from (select {{ demographics.text_column(input, column) }} as written from {{ input.relation }} as given
    {% endset %}
    {% set rest = ') as dates where ' ~ demographics.matches('written', pattern) ~ ') as parts' %}
    {# Most logs have no such dates, so a sample is checked before the whole log is read. #}
    {% if input.name == 'page_views' and not run_query(probe ~ ' limit 200000' ~ rest).rows[0][3] %}
        {{ return(none) }}
    {% endif %}

    {% set day_first, month_first, either, example = run_query(probe ~ rest).rows[0] %}
    {% if (day_first and month_first) or (either and not day_first and not month_first) %}
        {% do demographics.stop(
            'demographics_' ~ input.name ~ ': ' ~ column
            ~ (' has both ' ~ day_first ~ ' and ' ~ month_first if day_first else ' has dates such as ' ~ either)
            ~ ', so its values do not settle whether the day or the month comes first. '
            ~ 'Set the format in demographics_date_order: dmy or mdy, or for one column {' ~ column ~ ': dmy}.'
        ) %}
    {% endif %}
    {{ return('mdy' if month_first else 'dmy' if example else none) }}
{% endmacro %}
