{# HTML as plain text: no tags, scripts, styles or comments, and entities decoded. Other text is left as it is. #}
{% macro plain_text(html) -%}
    {#- `dbt docs generate --static` embeds this file in a script element. The brackets keep these tags from closing it. -#}
    {%- set markup = '(?is)[<]script.*?([<]/script *>|$)|<style.*?(</style *>|$)|[<]!--.*?-->|</?[a-z!][^<>]*>' -%}
    {%- set inline = '(?i)</?(a|b|i|u|em|strong|span|mark|wbr)( [^<>]*)?>' -%}
    {%- set text = demographics.replace_all(demographics.replace_all(html, inline, ''), markup, ' ') -%}
    {%- set parts = demographics.split_text(demographics.replace_all(text, '(&#?[A-Za-z0-9]{2,8};)', '\x1f$1\x1f'), '\x1f') -%}
    if(
        contains({{ html }}, '<') or contains({{ html }}, '&') or contains({{ html }}, '{{ "\xa0" }}'),
        trim({{ demographics.replace_all(
            demographics.join_text(demographics.map_items(parts, demographics.decode_entity('item')), ''), '[\\s\xa0]+', ' '
        ) }}),
        {{ html }}
    )
{%- endmacro %}


{# The character that an entity stands for. Entities that are not letters or common signs become spaces. #}
{% macro decode_entity(part) -%}
    {%- set named = {'amp': '&', 'quot': '"', 'apos': "'", 'rsquo': "'", 'lt': '<', 'gt': '>', 'shy': '', 'szlig': 'ß'} -%}
    {%- for accent, (letters, accented) in {
        'acute': ('aeiouy', 'áéíóúý'), 'grave': ('aeiou', 'àèìòù'), 'circ': ('aeiou', 'âêîôû'), 'uml': ('aeiou', 'äëïöü'),
        'tilde': ('ano', 'ãñõ'), 'cedil': ('c', 'ç'), 'ring': ('a', 'å'), 'slash': ('o', 'ø'), 'elig': ('ao', 'æœ'),
    }.items() -%}
        {%- for letter, character in zip(letters ~ letters.upper(), accented ~ accented.upper()) -%}
            {%- do named.update({letter ~ accent: character}) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set code_point = demographics.parse_code_point(demographics.captured(part, '^&#([0-9]+|[xX][0-9a-fA-F]+);$')) -%}
    case
        when {{ part }} not like '&%;' then {{ part }}
        when {{ code_point }} between 32 and 55295 then {{ demographics.character(code_point) }}
        else case {{ part }}
            {%- for name, character in named.items() %} when '&{{ name }};' then {{ demographics.literal(character) }}{% endfor %}
            else ' '
        end
    end
{%- endmacro %}


{# Category paths joined by |, each level trimmed. Takes a list written as ["a", "b"] and levels joined by ` > ` too. #}
{% macro category_paths(text) -%}
    {%- set unlisted = demographics.replace_all(
        demographics.replace_all(text, '["\'] *, *["\']', '|'), '^\\[ *["\']?|["\']? *\\]$', ''
    ) -%}
    {%- set joined = "if(" ~ text ~ " like '[%]', " ~ unlisted ~ ", " ~ text ~ ")" -%}
    {%- set levels = demographics.replace_all(demographics.composed(joined), '\\s*/[\\s/]*|\\s+>\\s+', '/') -%}
    {%- set paths = demographics.replace_all(levels, '[\\s/]*[|][\\s/|]*', '|') -%}
    nullif({{ demographics.replace_all(paths, '^[\\s/|]+|[\\s/|]+$', '') }}, '')
{%- endmacro %}


{% macro within_content_limit(text) -%}
    {%- set longest = demographics.input_limit('content_length') -%}
    if(bit_length({{ text }}) > 8 * {{ longest }}, left({{ text }}, {{ longest }}), {{ text }})
{%- endmacro %}


{# The text of a row of the catalog. A page that has none takes the words of its URL's path. #}
{% macro page_text() -%}
    if(
        coalesce(title, '') <> '' or coalesce(content, '') <> '',
        concat_ws(' ', title, content),
        {{ demographics.replace_all(demographics.captured('page_id', '^[^/?]*/([^?]*)'), '(?i)[.](s?html?|php|aspx?|jsp)$', '') }}
    )
{%- endmacro %}
