{# Lengths are in characters. docs/inputs.md says what happens past each limit. #}
{% macro input_limit(name) %}
    {{ return({
        'attributes': 20,
        'classes': 50,
        'class_length': 200,
        'id_length': 512,
        'page_id_length': 2048,
        'title_length': 1000,
        'content_length': 100000,
        'signals': 20,
        'dimensions': 20,
        'signal_length': 100,
        'views': 1000000000,
        'age': 110,
    }[name]) }}
{% endmacro %}
