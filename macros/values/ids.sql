{# A column of accounts or cookies. Words such as `guest` become null, or they would count as one very busy visitor. #}
{% macro person_column(input, column) %}
    {% set id = demographics.id_column(input, column) %}
    {% if column not in input.columns %}
        {{ return(id) }}
    {% endif %}
    {{ return('if(' ~ demographics.is_placeholder('cast(' ~ input.columns[column].sql ~ ' as string)') ~ ', null, ' ~ id ~ ')') }}
{% endmacro %}


{# `0` is not among these names, since it may be somebody's id. demographics_aliases judges it by its cookies. #}
{% macro is_placeholder(id) %}
    {% set names = 'guest|anon(ymous)?( ?user)?|unknown|undefined|null|none|nil|n/a|false|(not[-_ ]?logged[-_ ]?in|logged[-_ ]?out)'
        ~ '|[(]?not[-_ ]?set[)]?|\\[object object\\]|[{]+ ?user_?id ?[}]+|-1([.]0)?|-|0{8}-?0{4}-?0{4}-?0{4}-?0{12}' %}
    {{ return(demographics.matches(id, '(?i)^[ \xa0]*(' ~ names ~ ')[ \xa0]*$')) }}
{% endmacro %}


{#
    A key that is equal for all spellings of one id: a UUID or an e-mail address in any case, or a number as a
    spreadsheet saved it, such as '4711 or 4711.0. Ids that differ in any other way are different people.
#}
{% macro person_id(id) -%}
    case
        when contains({{ id }}, '@') then lower({{ id }})
        when bit_length({{ id }}) >= 256 and {{ id }} <> lower({{ id }})
            and {{ demographics.matches(id, '(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}') }} then lower({{ id }})
        when {{ id }} like '%.0' or {{ id }} like '%.00' or {{ id }} < '('
            then {{ demographics.replace_all(id, "^'?([0-9]+)(?:[.]0+)?$", '$1') }}
        else {{ id }}
    end
{%- endmacro %}


{# A more generous key, for matching opt-outs. It ignores case, leading zeros, braces and a spreadsheet's marks. #}
{% macro loose_id(id) -%}
    if(
        {{ id }} between '1' and 'z~' and {{ id }} not like '%.0' and {{ id }} not like '%.00',
        lower({{ id }}),
        {{ demographics.replace_all('lower(' ~ id ~ ')', "^['{]*0*([^}].*?)(?:[.]0+|[}])?$", '$1') }}
    )
{%- endmacro %}


{# True for a long number that a spreadsheet has cut to a few digits, as in 9.91214E+15. #}
{% macro is_destroyed_id(id) -%}
    (contains({{ id }}, '+') or contains({{ id }}, '.') or contains({{ id }}, ','))
    and {{ demographics.matches(id, "^'?-?[0-9]([.,][0-9]+[eE][+]?|[eE][+])[0-9]{1,3}$") }}
{%- endmacro %}
