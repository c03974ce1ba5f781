{#
    Dates and times written as text. A value is cut into a date, a clock and a zone, with nothing left over, and the
    engine's own parser must take each part whole. Anything else is null.
#}

{# A query for `rows` with one more column, `name`: the UTC timestamp for the text in their column `written`. #}
{% macro parsed_times(rows, written, name, order, is_utc=false) %}
    {%- set number = 'try_cast(' ~ written ~ ' as double)' %}
    {%- set iso = '^[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9]{2}:[0-9]{2}:[0-9]{2}([.][0-9]+)?' %}
    {%- set from_local = '{}' if is_utc else demographics.from_site_time('{}') %}
    {#-
        A fast path for ISO times and counts since 1970, which most large logs use. A number such as 20260531 is a
        date, not a count.
    #}
    {%- set plain -%}
        (select *, case
            {%- if from_local == '{}' %}
            when {{ demographics.matches(written, iso ~ '(Z| UTC|[+]00:?0*)?$') }} then try_cast({{ written }} as timestamp)
            {%- else %}
            when {{ demographics.matches(written, iso ~ '(Z| UTC|[+]00:?0*)$') }} then try_cast({{ written }} as timestamp)
            when {{ demographics.matches(written, iso ~ '$') }} then {{ from_local.format('try_cast(' ~ written ~ ' as timestamp)') }}
            {%- endif %}
            when {{ demographics.matches(written, iso ~ '[-+][0-9]{2}(:[0-9]{2})?$') }} then {{ demographics.to_utc(written) }}
            when {{ number }} >= 1e8 and {{ number }} not between 2e11 and 2.1e11
                then {{ demographics.from_epoch_micros('cast(round(' ~ demographics.epoch_micros(number) ~ ') as bigint)') }}
        end as {{ name }}_plain from {{ rows }} as timed)
    {%- endset %}
    {%- set stamp = 'cast(' ~ name ~ "_date as string) || ' ' || " ~ name ~ '_clock' %}
    select
        *,
        coalesce({{ name }}_plain, if(
            {{ name }}_zone = '',
            {{ from_local.format(name ~ '_local') }},
            {{ demographics.to_utc('cast(' ~ name ~ '_local as string) || ' ~ demographics.zone_suffix(name ~ '_zone')) }}
        )) as {{ name }}
    from (
        select
            *,
            case
                when {{ name }}_serial between 32874 and 73050 then {{ demographics.from_serial(name ~ '_serial') }}
                when {{ name }}_clock = '' then cast({{ name }}_date as timestamp)
                when {{ name }}_clock like '%M'
                    then {{ demographics.parse_as(stamp, ['%Y-%m-%d %I:%M:%S %p', '%Y-%m-%d %I:%M %p', '%Y-%m-%d %I:%M:%S.%f %p']) }}
                else try_cast({{ stamp }} || if(length({{ name }}_clock) <= 5, ':00', '') as timestamp)
            end as {{ name }}_local
        from {{ demographics.time_parts(plain, 'if(' ~ name ~ '_plain is null, ' ~ written ~ ', null)', name, order) }} as timed
    ) as timed
{% endmacro %}


{# The same for a date, which is taken as it is written, whatever the clock and the zone. #}
{% macro parsed_dates(rows, written, name, order) %}
    select *, coalesce({{ name }}_date, cast({{ demographics.from_serial(name ~ '_serial') }} as date)) as {{ name }}
    from {{ demographics.time_parts(rows, written, name, order) }} as timed
{% endmacro %}


{# `rows` with the columns `name`_date, _clock and _zone, and _serial for a spreadsheet's count of days. #}
{% macro time_parts(rows, written, name, order) %}
    {%- set text = namespace(sql=demographics.narrowed(written)) %}
    {%- for pattern, replacement in [
        ('[\\s\xa0\u2009\u202f]+', ' '),
        ('(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ', ''),
        ('^([A-Za-z]{3} [0-9]{1,2}) ([0-9]{2}:.*) ([0-9]{4})$', '$1 $3 $2'),
        ('^((?:19|20)[0-9]{6})[T ]?([0-9]{2})([0-9]{2})([0-9]{2})?([^0-9].*)?$', '$1 $2:$3:$4$5'),
    ] %}
        {%- set text.sql = demographics.replace_all(text.sql, pattern, replacement) %}
    {%- endfor %}
    {%- set parts = '(?i)^(.*?)(?:(?:T|,? (?:at )?|:)([0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]{1,6})?)?)(?:[0-9]{0,3}|:)'
        ~ '(?: ?([ap])[.]? ?(m)\\b[.]?)? ?([^0-9:].*)?)?$' %}
    {#- The date is split into three words, and its year given four digits. A two-digit year is never put in the future. #}
    {%- set day = namespace(sql='lower(' ~ demographics.captured(name ~ '_text', parts, 1) ~ ')') %}
    {%- for pattern, replacement in [
        ('([0-9])(?:st|nd|rd|th)\\b|(sep)t\\b', '$1$2'),
        ('[-/., 年月]+', ' '),
        ('^([0-9]{4})([0-9]{2})([0-9]{2})$', '$1 $2 $3'),
        ('[ 日]$', ''),
    ] %}
        {%- set day.sql = demographics.replace_all(day.sql, pattern, replacement) %}
    {%- endfor %}
    {%- set short_year = 'right(' ~ name ~ '_day, 2)' %}
    {%- set formats = {'dmy': ['%d %m %Y'], 'mdy': ['%m %d %Y']}.get(order, []) + ['%d %b %Y', '%b %d %Y', '%d %B %Y', '%B %d %Y'] %}
    (
        select
            *,
            cast(case
                when {{ demographics.matches(name ~ '_day', '^[0-9]{4} ') }}
                    then {{ demographics.parse_as(name ~ '_day', ['%Y %m %d', '%Y %b %d']) }}
                when {{ demographics.matches(name ~ '_day', ' [0-9]{4}$') }} then {{ demographics.parse_as(name ~ '_day', formats) }}
                when {{ demographics.matches(name ~ '_day', ' [0-9]{2}$') }} then {{ demographics.parse_as(
                    'left(' ~ name ~ '_day, length(' ~ name ~ '_day) - 2) || if(' ~ short_year ~ " <= '"
                    ~ run_started_at.strftime('%y') ~ "', '20', '19') || " ~ short_year,
                    formats
                ) }}
            end as date) as {{ name }}_date
        from (
            select
                *,
                {{ day.sql }} as {{ name }}_day,
                upper(trim(replace({{ demographics.replace_all(name ~ '_text', parts, '$2 $3$4') }}, ',', '.'))) as {{ name }}_clock,
                {{ demographics.captured(name ~ '_text', parts, 5) }} as {{ name }}_zone,
                try_cast(replace({{ demographics.captured(name ~ '_text', '^([0-9]{5}(?:[.,][0-9]+)?)$') }}, ',', '.') as double)
                    as {{ name }}_serial
            from (select *, {{ text.sql }} as {{ name }}_text from {{ rows }} as timed) as timed
        ) as timed
    )
{% endmacro %}


{# A zone as both engines read it after a time, or null. An offset wins over a name. CST, BST and IST have several meanings. #}
{% macro zone_suffix(zone) -%}
    {%- set name = '[A-Za-z_]+/[-+A-Za-z0-9_/]+' -%}
    {%- set offset = '^(?:GMT|UTC)? ?([-+])(0[0-9]|1[0-4]|[0-9]):?([0-5][05])?(?: ?(?:[A-Z]{3,5}|' ~ name ~ '|[(\\[][^()]+[)\\]]))?$' -%}
    {%- set bare = 'trim(both ' ~ "'[]()' from " ~ zone ~ ')' -%}
    case
        when {{ demographics.matches(zone, offset) }}
            then
                {{ demographics.captured(zone, offset, 1) }} || lpad({{ demographics.captured(zone, offset, 2) }}, 2, '0')
                || ':' || rpad({{ demographics.captured(zone, offset, 3) }} || '0', 2, '0')
        when {{ demographics.matches(bare, '^' ~ name ~ '$') }} then ' ' || {{ bare }}
        {%- for hours, names in {
            '+00': 'Z Z[UTC UTC UT GMT WET', '+01': 'CET WEST MEZ', '+02': 'CEST EET MESZ SAST', '+03': 'EEST MSK', '+08': 'HKT SGT',
            '+09': 'JST KST', '+10': 'AEST', '+11': 'AEDT', '+12': 'NZST', '+13': 'NZDT',
            '-04': 'EDT', '-05': 'EST CDT', '-06': 'MDT', '-07': 'MST PDT', '-08': 'PST',
        }.items() %}
        when {{ demographics.is_one_of('upper(' ~ bare ~ ')', names.split()) }} then '{{ hours }}:00'
        {%- endfor %}
    end
{%- endmacro %}


{# A spreadsheet's days since 30 December 1899 as a timestamp, to the second. #}
{% macro from_serial(days) %}
    {{ return(demographics.from_epoch_micros('cast(round((' ~ days ~ ' - 25569) * 86400) as bigint) * 1000000')) }}
{% endmacro %}


{# Between 1973 and 2286 the size of a number tells seconds from milliseconds, microseconds and nanoseconds. #}
{% macro epoch_micros(number) -%}
    case
        {%- for exponent in [0, 3, 6, 9] %}
        when {{ number }} between 1e{{ exponent + 8 }} and 1e{{ exponent + 10 }} then {{ number }} * 1e{{ 6 - exponent }}
        {%- endfor %}
    end
{%- endmacro %}
