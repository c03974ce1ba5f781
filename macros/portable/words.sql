{#
    The first `demographics_max_words` words of a text, as a list in lower case, with an empty word between two separators.
    Scripts that are written without spaces give overlapping pairs of characters instead.
#}
{% macro words(text) %}
    {% set unspaced = '[\\x{0E00}-\\x{0EFF}\\x{1000}-\\x{109F}\\x{1780}-\\x{17FF}\\x{3040}-\\x{30FF}\\x{3400}-\\x{9FFF}]' %}
    {% set limit = demographics.setting('max_words') %}
    {% set patterns = {
        'separator': demographics.literal('[^\\pL\\pM\\pN ]+ ?'),
        'run': demographics.literal(unspaced ~ '(' ~ unspaced ~ '*)'),
        'pair': demographics.literal(unspaced ~ '{2}'),
    } %}
    {{ return(demographics.split_words('lower(left(' ~ text ~ ', ' ~ 12 * limit ~ '))', patterns, limit)) }}
{% endmacro %}


{% macro split_words(text, patterns, limit) -%}
    {%- if target.type == 'spark' -%}
        slice(case
            when {{ text }} rlike {{ patterns.run }}
                then regexp_extract_all({{ text }}, {{ patterns.pair }}, 0)
                    || regexp_extract_all(regexp_replace({{ text }}, {{ patterns.run }}, ' $1'), {{ patterns.pair }}, 0)
                    || split(regexp_replace({{ text }}, {{ patterns.run }} || '|' || {{ patterns.separator }}, ' '), ' ')
            else split(regexp_replace({{ text }}, {{ patterns.separator }}, ' '), ' ')
        end, 1, {{ limit }})
    {%- else -%}
        list_slice(case
            when regexp_matches({{ text }}, {{ patterns.run }})
                then regexp_extract_all({{ text }}, {{ patterns.pair }})
                    || regexp_extract_all(regexp_replace({{ text }}, {{ patterns.run }}, ' \1', 'g'), {{ patterns.pair }})
                    || split(regexp_replace({{ text }}, {{ patterns.run }} || '|' || {{ patterns.separator }}, ' ', 'g'), ' ')
            else split(regexp_replace(nfc_normalize({{ text }}), {{ patterns.separator }}, ' ', 'g'), ' ')
        end, 1, {{ limit }})
    {%- endif -%}
{%- endmacro %}
