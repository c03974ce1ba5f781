{# The ways in which a profile says that it has no answer, or declines to give one. All are lower case. #}
{% macro answer_words() %}
    {{ return({
        'unknown': [
            'unknown', 'n/a', '#n/a', 'null', 'nan', '\\n', 'undefined', 'not set', '(not set)', 'not specified',
            'unspecified', 'not known', 'not provided', 'missing', '-', '--', '?', 'unbekannt', 'inconnu', 'desconocido',
            '未知', '不明',
        ],
        'undisclosed': [
            'undisclosed', 'not disclosed', 'prefer not to say', 'prefer not to answer', 'prefer not to disclose',
            'rather not say', 'i prefer not to say', "i'd rather not say", 'i would rather not say', 'decline to state',
            'decline to answer', 'declined', 'refused', 'private', 'keine angabe', 'ne souhaite pas répondre',
            'prefiero no decirlo', 'prefiero no decir', 'prefiro não dizer', '保密', '回答しない',
        ],
    }) }}
{% endmacro %}


{% macro consent_words() %}
    {{ return({
        'yes': ['true', 't', 'yes', 'y', '1', '1.0', 'granted', 'accepted', 'allowed', 'opt-in', 'ja', 'oui', 'sí', 'si', 'wahr', 'vrai'],
        'no': ['false', 'f', 'no', 'n', '0', '0.0', 'denied', 'rejected', 'declined', 'opt-out', 'nein', 'non', 'falsch', 'faux'],
    }) }}
{% endmacro %}


{# The form in which a written answer is looked up: lower case, with single spaces between its words. #}
{% macro answer_key(text) %}
    {% set lower = 'lower(' ~ text ~ ')' %}
    {% set plain = 'if(' ~ text ~ " > '~', " ~ demographics.narrowed(lower, with_letters=true) ~ ', ' ~ lower ~ ')' %}
    {{ return(
        'trim(' ~ demographics.replace_all(plain, '([a-z])[-_]|[\\s\xa0]+|[.]0*$', '$1 ') ~ ')'
    ) }}
{% endmacro %}


{% macro is_one_of(key, words) -%}
    {{ key }} in ({% for word in words %}{{ demographics.literal(word) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
