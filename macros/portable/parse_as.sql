{# The timestamp that the whole text is in the first of these strptime formats that fits, or null. #}
{% macro parse_as(text, formats) %}
    {% if target.type == 'spark' %}
        {% set tries = namespace(sql='coalesce(try_to_timestamp(' ~ text ~ ", '" ~ formats | join("'), try_to_timestamp(" ~ text ~ ", '") ~ "'))") %}
        {% for code, letters in {
            'Y': 'yyyy', 'm': 'M', 'd': 'd', 'b': 'MMM', 'B': 'MMMM', 'I': 'h', 'M': 'mm', 'S': 'ss', 'f': 'SSSSSS', 'p': 'a'
        }.items() %}
            {% set tries.sql = tries.sql.replace('%' ~ code, letters) %}
        {% endfor %}
        {{ return(tries.sql) }}
    {% else %}
        {{ return('try_strptime(' ~ text ~ ', ' ~ formats ~ ')') }}
    {% endif %}
{% endmacro %}
